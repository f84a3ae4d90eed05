//! Class lists as schools keep them: each gives the right books, or says why not.

use crate::project::{BARE, GRID, Project};

pub struct Outcome {
    pub status: i32,
    /// Each book's name and age, as in "ben 9, zoë 7".
    pub books: String,
    pub titles: Vec<String>,
    pub stderr: String,
}

pub fn build_file(file: &str, list: impl AsRef<[u8]>, options: &str) -> Outcome {
    let project = Project::new();
    project.write("b.toml", format!("[book]\n{BARE}{GRID}size = 3"));
    project.write(file, list);
    std::fs::create_dir(project.path("out")).unwrap();
    let run = project.run(&format!("build b.toml --no-cache --children {file} {options}"));
    let (mut books, mut titles) = (Vec::new(), Vec::new());
    for file in project.list("out") {
        let Some(stem) = file.strip_suffix(".report.json") else { continue };
        let report: serde_json::Value =
            serde_json::from_slice(&project.read(&format!("out/{file}"))).unwrap();
        books.push(format!("{} {}", &stem[2..], report["puzzles"][0]["age"]));
        titles.push(report["title"].as_str().unwrap().to_owned());
    }
    Outcome { status: run.status, books: books.join(", "), titles, stderr: run.stderr }
}

fn build(list: impl AsRef<[u8]>, options: &str) -> Outcome {
    build_file("class.csv", list, options)
}

impl Outcome {
    #[track_caller]
    pub fn gave(&self, status: i32, books: &str) -> &Self {
        assert_eq!((self.status, &*self.books), (status, books), "{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn said(&self, parts: &[&str]) {
        assert!(parts.iter().all(|part| self.stderr.contains(part)), "{}", self.stderr);
    }

    #[track_caller]
    pub fn quietly(&self) {
        assert!(!self.stderr.contains("warning"), "{}", self.stderr);
    }
}

#[test]
fn a_guessed_encoding_is_named_with_the_names_that_it_affects() {
    let western = b"name,age,dedication\nAda,6,\nRen\xe9e,7,\nBo,8,\xa1Hola!\n";
    build(western, "").gave(0, "ada 6, bo 8, renée 7").said(&[
        "guess: windows-1252",
        "of `Renée`, the dedication for Bo",
        "class.csv:3:",
    ]);
    build(b"name,age\nH\xe9l\xe8ne,7\n", "").gave(0, "hélène 7");
    let mac = b"name,age\rRen\x8ee,7\r";
    build(mac, "").said(&["is a guess", "`--encoding macintosh` gives `Renée`"]);
    build(mac, "--encoding mac-roman").gave(0, "renée 7").quietly();
    let polish = b"name;age\nMicha\xb3;7\n";
    build(polish, "").said(&["is a guess", "`--encoding windows-1250` gives `Michał`"]);
    build(polish, "--encoding cp1250").gave(0, "michał 7").quietly();
    build(mac, "--encoding utf-8").gave(1, "").said(&["is not text in UTF-8"]);
    build(mac, "--encoding klingon").gave(2, "").said(&["such as utf-8"]);
}

#[test]
fn a_list_in_two_encodings_is_refused() {
    build(b"name,age\nAda,6\nRen\xc3\xa9e,7\nL\xe9a,8\n", "")
        .gave(1, "")
        .said(&["line 3 is in UTF-8, but line 4 is in another encoding"]);
}

#[test]
fn a_spec_in_a_guessed_encoding_gets_a_warning() {
    let project = Project::new();
    project
        .write("book.toml", [b"[child]\nname = \"Ren\xe9e\"\nage = 7\n", GRID.as_bytes()].concat());
    let stderr = project.succeed("check book.toml");
    assert!(stderr.contains("guess: windows-1252") && stderr.contains("\"Renée\""), "{stderr}");
}

#[test]
fn quotes_swallow_no_child() {
    build("name,age,dedication\nAda,6,Hi\nBo,7,\"For Bo\nCy,8,\"For Cy\nDi,9,\n", "")
        .gave(1, "")
        .said(&["never closed", "class.csv:3:"]);
    build("name,age,dedication\nBo,7,\"For Bo\nCy,8,For Cy\"\n", "")
        .gave(0, "bo 7")
        .said(&["quotes join them", "class.csv:2:"]);
    build("name,age,dedication\nBo,7,\"For \"\"Bo\"\",\nlove, Mum\"\nCy,8,\n", "")
        .gave(0, "bo 7, cy 8")
        .quietly();
    let spaced = build("name, age, title\nBo, 7, \"Go, Bo\"\nCy, 8, \"Wow\" said Cy\n", "");
    assert_eq!(spaced.gave(0, "bo 7, cy 8").titles, ["Go, Bo", "\"Wow\" said Cy"]);
}

#[test]
fn registers_have_their_own_headings() {
    for list in [
        "Student Name,Age\nSam,7",
        "Child’s name;Age (years)\nSam;7",
        "pupil_id,FirstName,LastName,AGE\n12,Sam,Lee,7",
        "Student,Legal Surname,Forename,Age in years\n12,Lee,Sam,7",
        "Name,First name,Age\nLee,Sam,7",
        "Nickname,Name,Date of birth,Age\nSammy,Sam,2001-01-01,7",
        "Apellidos;Nombre;Edad\nLee;Sam;7",
        "| Pupil | Age |\n|---|---|\n| Sam | 7 |",
    ] {
        build(list, "").gave(0, "sam 7");
    }
    build("name,age\nAda,6\nname,age\nBo,7\nAge,Forename\n8,Cy", "").gave(0, "ada 6, bo 7, cy 8");
    build("Name,Age (months)\nSam,70", "").gave(1, "").said(&["head one column"]);
    build("Name,Age,name\nSam,7,Al", "").gave(1, "").said(&["two columns are headed `name`"]);
    build("name,age\n#REF!,7\nBo,7", "").gave(1, "bo 7").said(&["spreadsheet error `#REF!`"]);
}

#[test]
fn a_form_of_address_is_no_book_title() {
    let register = build("Title,Forename,Age\nCllr,Al,6\nMr.,Bo,7\n", "");
    register.gave(0, "al 6, bo 7").said(&["`Mr.` is a form of address", "class.csv:3:"]);
    assert_eq!(register.titles, build("name,age\nAl,6\nBo,7\n", "").titles);
    assert_eq!(build("title,name,age\nMiss Maze,Al,6\n", "").titles, ["Miss Maze"]);
    assert_eq!(build("Title,Book title,Name,Age\nMiss,Mazes,Al,6\n", "").titles, ["Mazes"]);
}

#[test]
fn sums_get_no_books_and_max_does() {
    build("name,age\nMean,8\nSubtotal,8\nAl,6\nMax,7\nClass mean,6.5\nMin,6\nCount:,3\n", "")
        .gave(0, "al 6, max 7, mean 8")
        .said(&["`Subtotal` is taken for a sum", "`Class mean` is", "`Min` is", "class.csv:8:"]);
    build("no,name,age\n1,Al,6\nTotal,1,6\n", "").gave(0, "al 6").said(&["`Total` is taken"]);
}

#[test]
fn a_leading_surname_is_dropped() {
    build("name;age\nLee, Mary Ann;6\nKing, Jr., Tom;7\nAl Bell, Jr.;8\nBo, Cy and Di;9\n", "")
        .gave(0, "al-bell-jr 8, bo-cy-and-di 9, mary-ann 6, tom 7")
        .said(&["gets a book for Mary Ann", "`Al Bell, Jr.` is printed as it stands"]);
}

#[test]
fn a_note_in_a_name_gets_a_warning() {
    build("name,age\nAl (new),6\n", "").gave(0, "al-new 6").said(&["`Al (new)` is printed as it"]);
    build("name,age\nMary-Jo O’Neil Jr.,6\n", "").gave(0, "mary-jo-o-neil-jr 6").quietly();
}

#[test]
fn ages_are_read_as_people_write_them() {
    let sevens = [
        "7 years old",
        "7.9",
        "7,5 yrs",
        "7½",
        "7 1/2",
        "7y",
        "Seven",
        "07",
        "7y 11m",
        "90 months",
        "7 years, 3 months",
        "seven and a half",
        "7 y.o.",
        "siete años",
        "７",
    ];
    let wrong = ["Year 2", "6-7", "7 8", "<5", "n/a", "NaN", "7 M", "2020-03-04", "7 weeks"];
    let names = || 'a'..='z';
    let rows =
        names().zip(sevens.iter().chain(&wrong)).map(|(name, age)| format!("{name};{age}\n"));
    let books: Vec<_> = names().take(sevens.len()).map(|name| format!("{name} 7")).collect();
    let outcome = build(format!("name;age\n{}", rows.collect::<String>()), "");
    outcome.gave(1, &books.join(", "));
    wrong.iter().for_each(|age| outcome.said(&[&format!("`{age}` is not an age")]));
}

#[test]
fn ages_are_counted_from_birthdays() {
    let list = "Name;D.O.B.\na;2019-03-04\nb;2019-03-05 00:00:00\nc;4th March 2019\nd;Mar 5, 2019\n\
                e;04-Mar-19\nf;20190305\ng;4 de marzo de 2019\nh;2020-02-29T12:00:00Z\n\
                i;25.12.2018\nj;03/03/19\n";
    build(list, "--ages-on 2026-03-04")
        .gave(0, "a 7, b 6, c 7, d 6, e 7, f 6, g 7, h 6, i 7, j 7")
        .quietly();
    build(list, "").gave(1, "").said(&["--ages-on", "class.csv:2:"]);
    build("name,dob\nAl,43771", "--ages-on 2026-03-04").gave(1, "").said(&["count of days"]);
    build(list, "--ages-on 04/03/2026").gave(2, "").said(&["with its year first"]);
    build(
        "name,age,dob\nAl,5,2019-01-01\nBo,5,2019-02-30\nCy,5,2027-01-01",
        "--ages-on 2026-03-04",
    )
    .gave(1, "al 7")
    .said(&["`2019-02-30` is not a date", "born on 1 January 2027", "class.csv:4:"]);
}

#[test]
fn a_date_that_reads_two_ways_is_not_guessed() {
    let list = "name,date of birth\nAl,02/11/2019\n";
    let on = |more: &str, options: &str| {
        build(format!("{list}{more}"), &format!("--ages-on 2026-06-01 {options}"))
    };
    on("", "").gave(1, "").said(&["2 November 2019 or 11 February 2019", "--date-order"]);
    on("", "--date-order dmy").gave(0, "al 6").quietly();
    on("", "--date-order mdy").gave(0, "al 7").quietly();
    on("Bo,1/13/2019", "").gave(0, "al 7, bo 7").said(&["read as 11 February 2019, to match"]);
    on("Bo,1/13/2019\nCy,13/1/2019", "").gave(1, "").said(&["could be", "class.csv:2:"]);
    on("Bo,1/13/2019", "--date-order dmy").gave(1, "al 6").said(&["`1/13/2019` is not a date"]);
}

#[test]
fn a_bad_row_does_not_blame_the_spec() {
    let outcome = build("name,age\nAnn,5,x\nBo,5-6\n", "");
    outcome.gave(1, "").said(&["more cells", "`5-6` is not an age"]);
    assert!(!outcome.stderr.contains("unknown key"), "{}", outcome.stderr);
}

#[test]
fn a_name_is_a_sum_only_if_the_numbers_agree() {
    build("name,age\nAnn,5\nSuma,6\nMax,7\n", "").gave(0, "ann 5, max 7, suma 6").quietly();
    build("name,age\nAl,6\nBo,6\nMax,6\n", "").gave(0, "al 6, bo 6, max 6").quietly();
    build("name,age\nAl,5\nBo,6\nSuma,11\nMedia,5.5\nMax,6\nMin,8\n", "")
        .gave(0, "al 5, bo 6, min 8")
        .said(&["`Suma` is taken", "`Media` is taken", "`Max` is taken", "`Min` gets a book"]);
    build("name,age\nAl,7\nTotal boys,3\nClass size,9\nOldest,7\n", "").gave(0, "al 7");
    build("name,age\nAl,7\nBo,7\nCy,8\nAantal,3\n", "").said(&["`Aantal` gets a book, but"]);
}

#[test]
fn a_child_outside_the_table_gets_a_warning() {
    build("Name,Age,,\nAnn,5,Bo,6\nCy,5,Di,6\n", "").gave(0, "ann 5, cy 5").said(&[
        "`Bo`, `6`",
        "`Di`, `6`",
        "class.csv:3:",
    ]);
    build("Ann,5\nname,age\nBo,6\n", "").gave(0, "bo 6").said(&["above the", "class.csv:1:"]);
    build("Class 2b,Autumn\n,name,age\n1,Bo,6\n", "").gave(0, "bo 6").quietly();
}

#[test]
fn the_whole_column_shows_what_its_titles_are() {
    let titles = |heading: &str, [a, b]: [&str; 2]| {
        build(format!("name,age,{heading}\nAl,6,{a}\nBo,7,{b}\n"), "")
    };
    titles("title", ["Sir", "Mlle"]).said(&["the column of titles is not used"]);
    titles("title", ["Pan", "Pani"]).said(&["`Pan` is used as", "`Pani` is used as"]);
    assert_eq!(titles("title", ["Don", "Big Mazes"]).titles, ["Don", "Big Mazes"]);
    assert_eq!(titles("book title", ["Don", "Miss"]).titles, ["Don", "Miss"]);
}

#[test]
fn a_name_is_not_mangled_in_silence() {
    build("name;age\nSam, the Brave;6\nAl, The Bold;7\nAna, la Valiente;8\n", "")
        .gave(0, "al-the-bold 7, ana-la-valiente 8, sam-the-brave 6");
    build("name,age\nRenée,7\n", "--encoding windows-1252").said(&["`Renée` into `RenÃ©e`"]);
}

#[test]
fn headings_and_cells_are_read_as_registers_mean_them() {
    for (format, books) in [("mm/dd/yyyy", "al 7"), ("dd/mm/yyyy", "al 6")] {
        let list = format!("name,DOB ({format})\nAl,02/11/2019");
        build(list, "--ages-on 2026-06-01").gave(0, books).quietly();
    }
    build("name,age,dob\nAl,5,2019-01-01\nBo,5,", "--ages-on 2026-06-01")
        .gave(0, "al 7, bo 5")
        .said(&["no birthday", "class.csv:3:"]);
    let named = build("Name,Age at 1 Sept,Language\nAl,6,English\nBo,7,Spanish", "");
    let coded = build("name,age,language\nAl,6,en\nBo,7,es", "");
    assert_eq!(named.gave(0, "al 6, bo 7").titles, coded.titles);
}
