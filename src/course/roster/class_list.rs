//! A class list as a teacher types it, with no headings: perhaps a title, and then a name on each line.

use crate::base::spreadsheet::Record;
use crate::base::text::fold;
use crate::intake::table::Table;

/// Words of titles, which are nobody's name.
const TITLE_WORDS: &str = "class classes year grade form group period section term roster register homework \
    math maths mathematics science computing students pupils klasse classe clase turma liste lista \
    schüler élèves alumnos alunos leerlingen";
/// How lists head their columns of names.
const NAME_WORDS: &str = "no nr name names first last surname namen vorname nachname nom prénom nombre apellido apellidos \
    nome cognome sobrenome naam voornaam achternaam namn förnamn efternamn imię nazwisko имя фамилия 姓名 氏名";
const MOST_TITLE_ROWS: usize = 3;

pub struct ClassList {
    /// It has the columns `name` and `email`.
    pub rows: Vec<Record>,
    pub title: Option<String>,
    /// The first row is one word above full names, which may be a student's name or a heading.
    pub is_first_doubtful: bool,
}

/// One line of the list, taken apart.
struct Line<'a> {
    row: &'a Record,
    written: String,
    /// The number before the name. A bullet counts as 0.
    number: Option<usize>,
    names: Vec<String>,
    email: Option<String>,
}

/// Whether a text is a person's name, or part of one, and nothing else.
pub fn is_name(text: &str) -> bool {
    text.contains(char::is_alphabetic) && !text.contains(|c: char| c.is_numeric() || "@\n\r\":".contains(c))
}

/// Splits a line into cells. The comma of `Byron, Ada` separates none.
pub fn cells(line: &str) -> Vec<String> {
    let line = if line.matches(',').count() == 1 { line.replace(", ", "\0") } else { line.to_owned() };
    let cells = line.split([',', ';', '|', '\t']).map(|cell| cell.replace('\0', ", ").trim().to_owned());
    cells.filter(|cell| !cell.is_empty()).collect()
}

/// Splits `3. Ada`, `(3) Ada`, `3,Ada` or `- Ada` into the number and the rest.
pub fn split_number(line: &str) -> (Option<usize>, &str) {
    let digits = line.trim_start_matches(['(', '#']);
    let after = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = after.trim_start_matches([' ', '\t', '.', ')', ':', ',', ';', '|', '-', '–', '*', '•']);
    match digits[..digits.len() - after.len()].parse::<usize>() {
        _ if rest.len() == after.len() => (None, line),
        Ok(number) => (Some(number), rest),
        Err(_) => (line.starts_with(['-', '–', '*', '•']).then_some(0), rest),
    }
}

impl<'a> Line<'a> {
    /// `text` is that of the CSV file, or is empty for a workbook.
    fn new(row: &'a Record, text: &str) -> Line<'a> {
        let written = match &text[row.span.range()] {
            "" => row.cells.join("\t"),
            line => line.replace('"', ""),
        };
        let written = written.trim().trim_end_matches([',', ';', '|']).to_owned();
        let (number, rest) = split_number(&written);
        let (mut emails, names): (Vec<_>, Vec<_>) =
            cells(rest).into_iter().partition(|cell| cell.contains('@'));
        Line { row, number, names, email: emails.pop(), written }
    }

    fn words(&self) -> impl Iterator<Item = &str> + Clone {
        self.names.iter().flat_map(|name| name.split([' ', ','])).filter(|word| !word.is_empty())
    }

    fn is_name(&self) -> bool {
        (1..=3).contains(&self.names.len()) && self.names.iter().all(|name| is_name(name))
    }

    fn ends_in_lower_case(&self) -> bool {
        self.words()
            .last()
            .is_some_and(|word| !word.contains(char::is_uppercase) && word.starts_with(char::is_lowercase))
    }

    /// Whether it is a title or a row of headings, by its words or because it is unlike all the lines `below`.
    fn is_title(&self, below: &[Line]) -> bool {
        let is_among = |words: &str, word: &str| words.split(' ').any(|known| known == fold(word));
        let names = below.iter().filter(|line| line.is_name());
        let is_unlike = |test: &dyn Fn(&Line) -> bool| names.clone().all(|line| test(line) != test(self));
        let is_text = self.names.len() == 1 && self.email.is_none();
        self.words().all(|word| is_among(NAME_WORDS, word))
            || (is_text && !self.is_name())
            || (is_text && self.number.is_none() && self.words().any(|word| is_among(TITLE_WORDS, word)))
            || (is_text && self.number.is_none() && is_unlike(&|line| line.number.is_some()))
            || (is_text && self.ends_in_lower_case() && is_unlike(&|line| line.ends_in_lower_case()))
    }
}

/// Reads the table as a class list, if it is one.
pub fn read(table: &Table, text: &str) -> Option<ClassList> {
    let lines = table.rows().map(|row| Line::new(row, text));
    let lines = Vec::from_iter(lines.filter(|line| line.written.contains(char::is_alphanumeric)));
    // The list's only empty line sets its title apart.
    let follows_gap = |&at: &usize| lines[at].row.number.abs_diff(lines[at - 1].row.number) > 1;
    let set_apart = match Vec::from_iter((1..lines.len()).filter(follows_gap))[..] {
        [first] if first <= MOST_TITLE_ROWS && 2 * first < lines.len() && lines[0].number != Some(1) => first,
        _ => 0,
    };
    let is_title =
        |at: usize| at < MOST_TITLE_ROWS && at + 1 < lines.len() && lines[at].is_title(&lines[at + 1..]);
    let (titles, students) = lines.split_at((set_apart..lines.len()).find(|&at| !is_title(at))?);

    // Other numbers, and a column of lower-case words before the names, are ids.
    let has_ids = students.iter().filter_map(|line| line.number).min() > Some(1)
        || students.iter().all(|line| {
            matches!(&line.names[..], [id, .., name] if id.starts_with(char::is_lowercase) && name.starts_with(char::is_uppercase))
        });
    // A column that repeats itself holds a class or a group, and a second full name is a parent's or a teacher's.
    let is_constant = |at: usize| {
        students.iter().all(|line| line.names.len() > 1 && line.names.get(at) == students[0].names.get(at))
    };
    let has_more = (students.len() > 2 && (0..students[0].names.len()).any(is_constant))
        || students.iter().all(|line| line.names.len() > 1 && line.names[0].contains(' '))
            && students.len() > 1;
    if has_ids || has_more || !students.iter().all(Line::is_name) {
        return None;
    }
    let is_one_word = |line: &&Line| line.words().count() == 1 && line.number.is_none();
    let row = |line: &Line| {
        let cells = vec![line.names.join(" "), line.email.clone().unwrap_or_default()];
        Record { cells, ..line.row.clone() }
    };
    Some(ClassList {
        rows: students.iter().map(row).collect(),
        title: titles.first().map(|line| line.written.clone()),
        is_first_doubtful: is_one_word(&&students[0])
            && 2 * students.iter().filter(is_one_word).count() <= students.len(),
    })
}
