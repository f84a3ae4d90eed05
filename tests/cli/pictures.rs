//! Users' pictures, from their files to the PDF.

use image::{Rgb, RgbImage};
use lopdf::Stream;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::project::{BARE, Book, CHILD, GRID, Project};

fn images(book: &Book) -> Vec<Stream> {
    let objects = book.document().objects.into_values();
    let streams = objects.filter_map(|object| object.as_stream().ok().cloned());
    streams.filter(|stream| stream.dict.has(b"BitsPerComponent")).collect()
}

fn size(image: &Stream) -> [i64; 2] {
    [&b"Width"[..], b"Height"].map(|key| image.dict.get(key).unwrap().as_i64().unwrap())
}

#[test]
fn maze_says_what_an_svg_lost() {
    let project = Project::new();
    let disc = r#"<circle cx="50" cy="50" r="40" style="fill:var(--c)"/>"#;
    project.write("disc.svg", format!(r#"<svg xmlns="http://www.w3.org/2000/svg">{disc}</svg>"#));
    let said = project.succeed("maze disc.svg --age 4 --out maze.svg");
    assert!(said.contains("warning: in `disc.svg`, `fill: var(--c)`"), "{said}");
    assert!(said.contains("help: write the value itself"), "{said}");
}

#[test]
fn a_doubtful_jpeg_of_a_maze_is_reported() {
    let project = Project::with_samples();
    let photo = project.read("books/photos/kitchen-table.jpg");
    let (body, end) = photo.split_at(photo.len() - 2);
    project.write("maze.jpg", [body, &[7; 500], end].concat());
    let page = "[[page]]\nkind = \"photo-maze\"\nphoto = \"maze.jpg\"";
    let book = project.build(format!("[book]\n{BARE}{CHILD}{page}"));
    for said in [book.stderr, project.succeed("solve maze.jpg --json")] {
        assert!(said.contains("probably damaged"), "{said}");
    }
}

#[test]
fn a_photo_is_cropped_resampled_and_compressed_within_the_ink_limit() {
    let (project, mut rng) = (Project::new(), ChaCha8Rng::seed_from_u64(1));
    // The inkiest colours, with grain. The page shows the middle half, which is light on its right.
    let photo = RgbImage::from_fn(3400, 2500, |x, _| {
        let colour = if x < 1700 { [0, 0, 70] } else { [220; 3] };
        Rgb(colour.map(|level| level + rng.random_range(0..12)))
    });
    photo.save(project.path("photo.bmp")).unwrap();
    let book = project.build(format!(
        "[book]\n{BARE}{CHILD}[print]\nsize = \"4x6in\"\nprinter = \"shop\"\n{GRID}size = 4\nbackground = \"photo.bmp\""
    ));

    let [image] = &images(&book)[..] else { panic!("one picture is expected") };
    let [width, height] = size(image);
    assert!((1275..1280).contains(&width) && (1875..1880).contains(&height), "{width} x {height}");
    assert!(image.content.len() < 1275 * 1875, "{} bytes", image.content.len());

    use zune_jpeg::zune_core::{
        bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions,
    };
    let options = DecoderOptions::default().jpeg_set_out_colorspace(ColorSpace::CMYK);
    let mut decoder =
        zune_jpeg::JpegDecoder::new_with_options(ZCursor::new(&image.content), options);
    let inks = decoder.decode().unwrap();
    let totals = inks.chunks(4).map(|pixel| pixel.iter().map(|&ink| u32::from(ink)).sum::<u32>());
    assert!((500..=612).contains(&totals.max().unwrap()));

    let page = book.render(1, 1.0);
    assert!(page.get_pixel(50, 155)[0] < 70 && page.get_pixel(58, 155)[0] > 190);
}

#[test]
fn a_small_hero_is_stored_small_but_not_too_coarse() {
    let project = Project::new();
    let is_disc = |x: u32, y: u32| x.abs_diff(600).pow(2) + y.abs_diff(600).pow(2) < 560 * 560;
    let disc = RgbImage::from_fn(1200, 1200, |x, y| {
        Rgb(if is_disc(x, y) { [200, 60, 60] } else { [255; 3] })
    });
    disc.save(project.path("disc.png")).unwrap();
    let book = project.build(format!(
        "[book]\n{BARE}{CHILD}[[page]]\nkind = \"maze\"\nshape = \"whale\"\nstart = \"disc.png\""
    ));
    // It prints under an inch and a half wide.
    let widths: Vec<_> = images(&book).iter().map(|image| size(image)[0]).collect();
    assert!(
        !widths.is_empty() && widths.iter().all(|width| (40..450).contains(width)),
        "{widths:?}"
    );
    assert!(!book.stderr.contains("ppi"), "{}", book.stderr);
}

#[test]
fn check_follows_an_encoded_link_and_shows_a_pictures_warnings() {
    let project = Project::new();
    project.write("my bear.png", crate::model::teddy());
    project.write(
        "a.svg",
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><script/>
        <image href="my%20bear.png" width="9" height="9"/></svg>"#,
    );
    let page = "[[page]]\nkind = \"maze\"\nshape = \"a.svg\"";
    project.write("book.toml", format!("{}{page}", crate::project::CHILD));
    let said = project.succeed("check book.toml");
    assert!(said.contains("warning") && said.contains("script"), "{said}");
}

#[test]
fn a_busy_photo_is_a_hero_but_no_shape_and_a_drawing_shows_its_tracing() {
    let (project, mut rng) = (Project::new(), ChaCha8Rng::seed_from_u64(2));
    let tiles = RgbImage::from_fn(20, 15, |_, _| Rgb(rng.random()));
    let crowd = RgbImage::from_fn(400, 300, |x, y| tiles[(x / 20, y / 20)]);
    crowd.save(project.path("crowd.png")).unwrap();
    let spec = |keys: &str| format!("[book]\n{BARE}{CHILD}[[page]]\n{keys} = \"crowd.png\"");
    project.write("hero.toml", spec("kind = \"maze\"\nstart"));
    project.succeed("check hero.toml");
    for kind in ["maze", "dot-to-dot", "mosaic"] {
        project.write("shape.toml", spec(&format!("kind = \"{kind}\"\nshape")));
        let run = project.run("check shape.toml");
        assert!(run.status == 1 && run.stderr.contains("no one subject"), "{}", run.stderr);
    }

    project.write("teddy.png", crate::model::teddy());
    project.succeed("trace teddy.png --out traced.svg");
    assert!(String::from_utf8_lossy(&project.read("traced.svg")).contains("<image"));
    assert_eq!(project.run("trace teddy.png --out teddy.png").status, 1);
}
