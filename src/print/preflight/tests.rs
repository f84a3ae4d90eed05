//! Each rule gets a file that breaks it, made by spoiling one that keeps them all.

use lopdf::{Dictionary, Object, ObjectId, Stream, dictionary};

use super::*;
use crate::export::pdf;
use crate::geometry::{Point, Size};
use crate::model::print::tests::print;
use crate::scene::{Color, Item, Scene};
use crate::text::{Bundled, Typeface};

const PAGES: usize = 32;

fn word(centre: Point, points: f64) -> Item {
    let run = Typeface::new(Bundled::Andika.font(), [])
        .centred("word", centre, points * MM_PER_POINT)
        .remove(0);
    Item::Text { run, color: Color::BLACK }
}

fn scenes(print: &Print, count: usize) -> Vec<Scene> {
    let page = |number: usize| {
        let media = print.trim.to_rect() + print.bleed(number);
        let is_blank = print.profile.last_page_blank && number == count;
        let items = (!is_blank).then(|| word((100.0, 100.0).into(), 12.0)).into_iter().collect();
        Scene {
            trim: print.trim.to_rect() - media.origin().to_vec2(),
            ..Scene::new(media.size(), items)
        }
    };
    (1..=count).map(page).collect()
}

fn messages(problems: Vec<Problem>) -> Vec<String> {
    problems.into_iter().map(|problem| problem.message).collect()
}

fn violations(scenes: &[Scene], print: &Print, kind: FileKind) -> Vec<String> {
    messages(
        check(&pdf::write(scenes, &pdf::About::titled("Test"), print).unwrap(), print, kind)
            .unwrap()
            .violations,
    )
}

/// Checks a sound book after `spoil` has been at its second page.
fn spoiled(print: &Print, spoil: impl FnOnce(&mut Document, ObjectId)) -> Findings {
    let mut document = Document::load_mem(
        &pdf::write(&scenes(print, PAGES), &pdf::About::titled("Test"), print).unwrap(),
    )
    .unwrap();
    let page = document.get_pages()[&2];
    spoil(&mut document, page);
    let mut bytes = Vec::new();
    document.save_to(&mut bytes).unwrap();
    check_saved(&bytes, print, FileKind::Interior).unwrap()
}

fn drawing(print: &Print, content: &str) -> Findings {
    spoiled(print, |document, page| {
        let picture = |space: &str, samples: Vec<u8>| {
            Stream::new(
                dictionary! { "Subtype" => "Image", "Width" => 1, "Height" => 1, "ColorSpace" => space },
                samples,
            )
        };
        let mut masked = picture("DeviceGray", vec![0]);
        masked.dict.set("SMask", document.add_object(picture("DeviceGray", vec![9])));
        let mut opaque = picture("DeviceGray", vec![0]);
        opaque.dict.set("SMask", document.add_object(picture("DeviceGray", vec![255])));
        // The encoder stores each ink's opposite.
        let jpeg = |opposite: u8| {
            let mut file = Vec::new();
            let encoder = jpeg_encoder::Encoder::new(&mut file, 90);
            encoder.encode(&[opposite; 4], 1, 1, jpeg_encoder::ColorType::Cmyk).unwrap();
            let mut stream = picture("DeviceCMYK", file);
            stream.dict.set("Filter", "DCTDecode");
            stream
        };
        let mut inverted = jpeg(200);
        inverted
            .dict
            .set("Decode", [1, 0].repeat(4).into_iter().map(Object::from).collect::<Vec<_>>());
        let group =
            dictionary! { "Subtype" => "Form", "Group" => dictionary! { "S" => "Transparency" } };
        let objects = dictionary! {
            "Jpeg" => document.add_object(jpeg(55)),
            "Inverted" => document.add_object(inverted),
            "Opaque" => document.add_object(opaque),
            "Group" => document.add_object(Stream::new(group, b"0 0 9 9 re f % the end".to_vec())),
            "Grey" => document.add_object(picture("DeviceGray", vec![0])),
            "Rich" => document.add_object(picture("DeviceCMYK", vec![200; 4])),
            "Masked" => document.add_object(masked),
            "Form" => document.add_object(Stream::new(dictionary! { "Subtype" => "Form" }, b"1 w 0 0 m 9 9 l S".to_vec())),
        };
        let resources = dictionary! {
            "XObject" => objects,
            "ExtGState" => dictionary! { "Half" => dictionary! { "ca" => 0.5 }, "Mix" => dictionary! { "BM" => "Multiply" } },
            "Font" => dictionary! { "Bare" => dictionary! { "Subtype" => "Type1", "BaseFont" => "Helvetica" } },
        };
        let content = document.add_object(Stream::new(dictionary! {}, content.into()));
        let page = document.get_dictionary_mut(page).unwrap();
        page.set("Contents", content);
        page.set("Resources", resources);
    })
}

fn info(document: &mut Document) -> &mut Dictionary {
    let id = document.trailer.get(b"Info").unwrap().as_reference().unwrap();
    document.get_dictionary_mut(id).unwrap()
}

#[test]
fn a_sound_file_passes_for_every_printer() {
    for (name, _) in crate::model::print::Profile::all() {
        assert_eq!(
            violations(&scenes(&print(name), PAGES), &print(name), FileKind::Interior),
            [""; 0],
            "{name}"
        );
    }
}

#[test]
fn rules_for_what_is_drawn() {
    let grey = Print { color: false, ..print("kdp") };
    let cases = [
        (print("kdp"), "0.7 w 0 0 m 9 9 l S", "page 2: a line is thinner than 0.75 pt"),
        (print("kdp"), "0.5 0 0 0.5 0 0 cm /Form Do", "page 2: a line is thinner than 0.75 pt"),
        (print("kdp"), "90 300 400 .1 re f*", "page 2: a line is thinner than 0.75 pt"),
        (print("kdp"), "0 0 9 9 re 90 300 -.5 -50 re f", "page 2: a line is thinner than 0.75 pt"),
        (print("kdp"), "0 0 99 9 re f 0 9 99 .5 re f", "page 2: a line is thinner than 0.75 pt"),
        (print("kdp"), "0 0 99 .5 re f 99 0 99 .5 re f", "page 2: a line is thinner than 0.75 pt"),
        (print("kdp"), "1 0 0 .1 0 0 cm 0 0 99 5 re f", "page 2: a line is thinner than 0.75 pt"),
        (
            print("kdp"),
            "0 0 m\n50 50 l\n50 51 l\n0 1 l\nh\nf",
            "page 2: a line is thinner than 0.75 pt",
        ),
        (print("kdp"), "0 0 9 9 re f ) >> ]", "page 2: the drawing is damaged"),
        (print("shop"), "/Group Do", "page 2: PDF/X forbids transparency groups and soft masks"),
        (print("kdp"), "0.95 g 0 0 9 9 re f", "page 2: a tint is lighter than 10%"),
        (print("lulu"), "0.9 0.85 1 rg 0 0 9 9 re f", "page 2: a tint is lighter than 20%"),
        (print("kdp"), "1 0 0 rg 0 0 9 9 re f", "the file mixes RGB and CMYK"),
        (grey, "0 0 0 1 k 0 0 9 9 re f", "page 2: a black-and-white book holds RGB or CMYK"),
        (print("ingram"), "0.6 0.5 0.5 1 k 0 0 9 9 re f", "page 2: the total ink is over 240%"),
        (print("ingram"), "/Rich Do", "page 2: the total ink is over 240%"),
        (print("ingram"), "/Jpeg Do", "page 2: the total ink is over 240%"),
        (print("ingram"), "/Inverted Do", "page 2: the total ink is over 240%"),
        (print("kdp"), "/Half gs", "page 2: there is live transparency"),
        (print("kdp"), "/Mix gs", "page 2: there is live transparency"),
        (print("kdp"), "/Masked Do", "page 2: there is live transparency"),
        (
            print("kdp"),
            "BT /Bare 12 Tf 200 200 Td (a) Tj ET",
            "page 2: the font Helvetica is not embedded",
        ),
    ];
    for (print, content, expected) in cases {
        assert_eq!(messages(drawing(&print, content).violations), [expected], "{content}");
    }
    let rgb = messages(drawing(&print("shop"), "1 0 0 rg 0 0 9 9 re f").violations);
    assert!(rgb.contains(&"page 2: PDF/X forbids RGB and managed colour".into()), "{rgb:?}");
}

#[test]
fn harmless_drawing_raises_no_alarm() {
    for content in [
        "90 300 400 .75 re f",
        "0 0 2 .1 re f",
        "0 0 99 .1 re W n 0 0 99 99 re f",
        "0 0 99 .3 re f 0 .3 99 .3 re f 0 .6 99 .3 re f",
        "/Group Do",
        "/Opaque Do",
    ] {
        assert_eq!(messages(drawing(&print("kdp"), content).violations), [""; 0], "{content}");
    }
}

#[test]
fn a_page_group_is_a_fault_only_under_pdf_x() {
    let grouped = |printer| {
        messages(
            spoiled(&print(printer), |pdf, page| {
                pdf.get_dictionary_mut(page)
                    .unwrap()
                    .set("Group", dictionary! { "S" => "Transparency" })
            })
            .violations,
        )
    };
    assert_eq!(grouped("kdp"), [""; 0]);
    assert_eq!(grouped("ingram"), ["page 2: PDF/X forbids transparency groups and soft masks"]);
}

#[test]
fn the_writer_thickens_hairlines_even_in_shared_art() {
    let kdp = print("kdp");
    let bar = |thickness| Item::fill(Rect::new(50.0, 50.0, 150.0, 50.0 + thickness), Color::BLACK);
    let mut pages = scenes(&kdp, PAGES);
    pages[0].items.push(bar(0.05));
    pages[1].items.push(Item::Stamp { transform: Affine::scale(0.1), art: [bar(1.0)].into() });
    assert_eq!(violations(&pages, &kdp, FileKind::Interior), [""; 0]);
}

#[test]
fn a_rotated_page_is_named() {
    let home = print("home");
    let rotated = |degrees: i64, stored: [i64; 4]| {
        messages(
            spoiled(&home, |pdf, page| {
                let page = pdf.get_dictionary_mut(page).unwrap();
                page.set("Rotate", degrees);
                page.set("MediaBox", stored.map(Object::from).to_vec());
                page.remove(b"TrimBox");
            })
            .violations,
        )
    };
    let (upright, sideways) = ([0, 0, 612, 792], [0, 0, 792, 612]);
    for (degrees, shown) in [(90, 90), (180, 180), (-90, 270)] {
        let expected = format!("page 2: the page is rotated by {shown} degrees, unlike the rest");
        assert_eq!(rotated(degrees, upright), [expected]);
    }
    assert_eq!(rotated(360, upright), [""; 0]);
    assert_eq!(rotated(90, sideways), [""; 0]);
}

#[test]
fn zeros_anywhere_or_a_lost_end_fail() {
    let home = print("home");
    let packed = pdf::write(&scenes(&home, 4), &pdf::About::titled("Test"), &home).unwrap();
    let passes = |pdf: &[u8]| {
        check_saved(pdf, &home, FileKind::Interior).is_ok_and(|found| found.violations.is_empty())
    };
    assert!(passes(&packed) && passes(&[&packed[..], &[0; 99]].concat()));
    for start in (0..packed.len() - 40).step_by(37) {
        let mut damaged = packed.clone();
        damaged[start..start + 40].fill(0);
        assert!(!passes(&damaged), "zeros from {start}");
        assert!(!passes(&packed[..start]), "cut at {start}");
    }
}

#[test]
fn a_coarse_picture_is_a_warning_with_the_size_needed() {
    let findings = drawing(&print("kdp"), "144 0 0 144 0 0 cm /Grey Do /Shade sh");
    assert!(findings.violations.is_empty());
    assert_eq!(findings.warnings[0].hint.as_deref(), Some("for 300 ppi it needs 600 x 600 pixels"));
    assert!(findings.unchecked.contains(&"page 2: gradients and inline pictures".into()));
}

#[test]
fn rules_for_pages() {
    let changed = |printer: &str, change: &dyn Fn(&mut Vec<Scene>)| {
        let mut pages = scenes(&print(printer), PAGES);
        change(&mut pages);
        violations(&pages, &print(printer), FileKind::Interior)
    };
    assert_eq!(changed("kdp", &|pages| pages.truncate(22)), ["a glued book cannot have 22 pages"]);
    assert_eq!(
        changed("shop", &|pages| pages.truncate(30)),
        ["a stapled book cannot have 30 pages"]
    );
    assert_eq!(
        changed("home", &|pages| pages[2] = Scene::new(Size::new(200.0, 200.0), Vec::new())),
        ["page 3: the size differs from the first page's"]
    );
    assert_eq!(changed("kdp", &|pages| pages.swap(0, 1)), ["pages 1-2: the bleed is wrong"]);
    assert_eq!(
        changed("kdp", &|pages| pages[3..8].iter_mut().for_each(|page| page.items.clear())),
        ["pages 4-8: more than 4 blank pages in a row"]
    );
    assert_eq!(
        changed("kdp", &|pages| pages[22..].iter_mut().for_each(|page| page.items.clear())),
        [""; 0]
    );
    assert_eq!(
        changed("ingram", &|pages| pages[PAGES - 1] = pages[1].clone()),
        ["page 32: the last page is not blank"]
    );
    assert_eq!(
        changed("kdp", &|pages| pages[4].items.push(word((99.0, 99.0).into(), 6.5))),
        ["page 5: type is smaller than 7 pt"]
    );
    assert_eq!(
        changed("kdp", &|pages| pages[0].items.push(word((12.0, 99.0).into(), 12.0))),
        ["page 1: text is too near an edge"]
    );
    assert_eq!(
        changed("kdp", &|pages| pages[0].items.push(word((99.0, 13.0).into(), 12.0))),
        ["page 1: text is too near an edge"]
    );
}

#[test]
fn rules_for_the_whole_file() {
    type Spoil = fn(&mut Document, ObjectId);
    let cases: [(&str, Spoil, &str); 13] = [
        (
            "shop",
            |pdf, _| {
                let intents = pdf.catalog_mut().unwrap().get_mut(b"OutputIntents").unwrap();
                intents.as_array_mut().unwrap()[0].as_dict_mut().unwrap().remove(b"Info");
            },
            "PDF/X needs an Info in its output intent",
        ),
        (
            "kdp",
            |pdf, _| {
                pdf.catalog_mut()
                    .unwrap()
                    .set("Outlines", dictionary! { "First" => dictionary! {} })
            },
            "the file has bookmarks",
        ),
        (
            "kdp",
            |pdf, page| {
                pdf.get_dictionary_mut(page).unwrap().set("Annots", vec![dictionary! {}.into()])
            },
            "page 2: there are links or annotations",
        ),
        (
            "home",
            |pdf, page| drop(pdf.get_dictionary_mut(page).unwrap().remove(b"MediaBox")),
            "page 2: the page has no size",
        ),
        ("shop", |pdf, _| pdf.version = "1.6".into(), "PDF/X needs PDF version 1.3"),
        ("shop", |pdf, _| drop(pdf.trailer.remove(b"ID")), "PDF/X needs a file ID"),
        ("shop", |pdf, _| drop(info(pdf).remove(b"ModDate")), "PDF/X needs a ModDate"),
        (
            "shop",
            |pdf, _| info(pdf).set("Trapped", "Unknown"),
            "PDF/X needs Trapped to be True or False",
        ),
        (
            "shop",
            |pdf, _| drop(info(pdf).remove(b"GTS_PDFXConformance")),
            "PDF/X needs GTS_PDFXVersion and GTS_PDFXConformance",
        ),
        (
            "shop",
            |pdf, _| drop(pdf.catalog_mut().unwrap().remove(b"OutputIntents")),
            "PDF/X needs one output intent",
        ),
        (
            "shop",
            |pdf, _| {
                pdf.catalog_mut().unwrap().set("OpenAction", dictionary! { "S" => "JavaScript" })
            },
            "PDF/X forbids actions",
        ),
        (
            "shop",
            |pdf, _| {
                _ = pdf.add_object(Stream::new(dictionary! { "Filter" => "JPXDecode" }, vec![0]))
            },
            "PDF/X forbids LZW and JPEG 2000",
        ),
        (
            "shop",
            |pdf, page| drop(pdf.get_dictionary_mut(page).unwrap().remove(b"TrimBox")),
            "page 2: PDF/X needs a TrimBox inside the BleedBox inside the MediaBox",
        ),
    ];
    for (printer, spoil, expected) in cases {
        assert_eq!(messages(spoiled(&print(printer), spoil).violations), [expected]);
    }
}

#[test]
fn an_encrypted_file_is_refused() {
    let findings = spoiled(&print("kdp"), |document, _| {
        let permissions = lopdf::Permissions::all();
        let version = lopdf::EncryptionVersion::V1 {
            document,
            owner_password: "owner",
            user_password: "",
            permissions,
        };
        document.encrypt(&version.try_into().unwrap()).unwrap();
    });
    assert_eq!(messages(findings.violations), ["the file is encrypted"]);
}

#[test]
fn rules_for_covers() {
    let kdp = print("kdp");
    let wrap = kdp.wrap(60).unwrap();
    let cover = |size: Size, at: Point| Scene {
        trim: size.to_rect().inset(-wrap.bleed),
        ..Scene::new(size, vec![word(at + (wrap.bleed, wrap.bleed), 8.0)])
    };
    let found = |pages: &[Scene]| violations(pages, &kdp, FileKind::Wrap(Some(&wrap)));
    let sound = cover(wrap.media(), wrap.front.center());
    assert_eq!(found(std::slice::from_ref(&sound)), [""; 0]);
    assert_eq!(found(&[sound.clone(), sound]), ["a cover is one page, and this has 2"]);
    assert_eq!(
        found(&[cover(kdp.wrap(80).unwrap().media(), wrap.front.center())]),
        ["the cover is the wrong size for this book"]
    );
    assert_eq!(
        found(&[cover(wrap.media(), wrap.barcode.center())]),
        ["there is text in the barcode's space"]
    );
    assert_eq!(
        found(&[cover(wrap.media(), wrap.spine.center())]),
        ["there is text on a spine too thin for it"]
    );
}
