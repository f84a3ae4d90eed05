//! A scratch folder in which to run bookc as a user would.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use hayro::hayro_syntax::Pdf;
use image::GrayImage;
use serde_json::Value;

const BOOKC: &str = env!("CARGO_BIN_EXE_bookc");
pub const CHILD: &str = "[child]\nname = \"Ella\"\nage = 7\n";
pub const GRID: &str = "[[page]]\nkind = \"number-path\"\n";
/// Leaves nothing but the puzzles and their answers. Goes under `[book]`.
pub const BARE: &str =
    "cover = false\nbelongs_to = false\nexamples = false\ncertificate = false\ncredits = false\n";

pub struct Project(tempfile::TempDir);

pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

pub struct Book {
    pub pdf: Vec<u8>,
    pub report: Value,
    pub stderr: String,
}

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

impl Project {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With a copy of the sample books in `books`.
    pub fn with_samples() -> Self {
        let project = Self::new();
        for folder in ["books", "books/art", "books/class", "books/photos"] {
            for file in fs::read_dir(repository(folder))
                .unwrap()
                .map(Result::unwrap)
                .filter(|entry| entry.path().is_file())
            {
                project.write(
                    &format!("{folder}/{}", file.file_name().display()),
                    fs::read(file.path()).unwrap(),
                );
            }
        }
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn list(&self, folder: &str) -> Vec<String> {
        let mut names: Vec<_> = fs::read_dir(self.path(folder))
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(BOOKC);
        command.args(arguments.split_whitespace());
        command
    }

    /// `script` in bash, with bookc on its path.
    pub fn shell(&self, script: &str) -> Command {
        let folder = Path::new(BOOKC).parent().unwrap().display();
        let mut command = self.program("bash");
        command
            .args(["-ec", script])
            .env("PATH", format!("{folder}:{}", std::env::var("PATH").unwrap()));
        command
    }

    fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        for name in ["SOURCE_DATE_EPOCH", "BOOKC_IMAGE_URL", "BOOKC_IMAGE_MODEL", "BOOKC_IMAGE_KEY"]
        {
            command.env_remove(name);
        }
        command
            .current_dir(self.0.path())
            .env("BOOKC_CACHE", self.path("cache"))
            .env("HOME", self.0.path());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::of(self.command(arguments))
    }

    pub fn succeed(&self, arguments: &str) -> String {
        let run = self.run(arguments);
        assert_eq!(run.status, 0, "bookc {arguments}\n{}", run.stderr);
        run.stderr
    }

    /// Runs a build, and reads the book called `stem`.
    pub fn built(&self, arguments: &str, stem: &str) -> Book {
        let stderr = self.succeed(arguments);
        let report =
            serde_json::from_slice(&self.read(&format!("out/{stem}.report.json"))).unwrap();
        Book { pdf: self.read(&format!("out/{stem}.pdf")), report, stderr }
    }

    pub fn build(&self, spec: impl AsRef<[u8]>) -> Book {
        self.write("book.toml", spec);
        self.built("build book.toml", "book")
    }
}

impl Run {
    pub fn of(mut command: Command) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        Self { status: output.status.code().unwrap(), stdout, stderr }
    }
}

impl Book {
    pub fn puzzles(&self) -> &[Value] {
        self.report["puzzles"].as_array().unwrap()
    }

    pub fn document(&self) -> lopdf::Document {
        lopdf::Document::load_mem(&self.pdf).unwrap()
    }

    /// What a reader gets by copying the page, without its spaces.
    pub fn text(&self, page: u64) -> String {
        self.document().extract_text(&[page as u32]).unwrap().split_whitespace().collect()
    }

    pub fn render(&self, page: u64, pixels_per_mm: f64) -> GrayImage {
        let pdf = Pdf::new(self.pdf.clone()).unwrap();
        let scale = (pixels_per_mm * 25.4 / 72.0) as f32;
        let settings = hayro::PixmapSettings {
            x_scale: scale,
            y_scale: scale,
            bg_color: hayro::vello_cpu::color::palette::css::WHITE,
        };
        let pixels = hayro::render(
            &pdf.pages()[page as usize - 1],
            &hayro::RenderCache::new(),
            &Default::default(),
            &Default::default(),
            &settings,
        );
        let grey = pixels.data().iter().map(|p| {
            (0.299 * f64::from(p.r) + 0.587 * f64::from(p.g) + 0.114 * f64::from(p.b)).round() as u8
        });
        GrayImage::from_raw(pixels.width().into(), pixels.height().into(), grey.collect()).unwrap()
    }
}
