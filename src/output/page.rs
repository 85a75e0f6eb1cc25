//! Puts styles, ES modules and data into one HTML file that needs no other.

use include_dir::{Dir, include_dir};
use std::collections::BTreeMap;
use std::io::{self, Write};

const TEMPLATE: &str = include_str!("../../web/page.html");

/// A folder of `web/`, which is compiled into the binary.
pub struct WebFolder(&'static str, Dir<'static>);

static COMMON: WebFolder = WebFolder("common", include_dir!("$CARGO_MANIFEST_DIR/web/common"));
pub static REPORT: WebFolder = WebFolder("report", include_dir!("$CARGO_MANIFEST_DIR/web/report"));
pub static SETS: WebFolder = WebFolder("sets", include_dir!("$CARGO_MANIFEST_DIR/web/sets"));
pub static WORKSHOP: WebFolder = WebFolder("workshop", include_dir!("$CARGO_MANIFEST_DIR/web/workshop"));
pub static APP: WebFolder = WebFolder("app", include_dir!("$CARGO_MANIFEST_DIR/web/app"));

/// One of the pages.
pub struct HtmlPage {
    /// The folder whose `main.js` runs.
    pub folder: &'static WebFolder,
    /// The folders that it imports from, in addition to `web/common/`.
    pub uses: &'static [&'static WebFolder],
    /// What it may run besides its own scripts, as sources of a Content Security Policy.
    pub script_sources: &'static str,
    /// Where its pictures and frames may come from, as directives of a Content Security Policy.
    pub sources: &'static str,
}

impl HtmlPage {
    /// Writes the page. `data` writes the JSON that its scripts read.
    pub fn write(
        &self,
        out: &mut dyn Write,
        title: &str,
        data: impl Fn(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        // The template marks a slot as `@@name@@`, so the pieces at odd positions are the names of slots.
        for (at, piece) in TEMPLATE.split("@@").enumerate() {
            match (at % 2, piece) {
                (1, "title") => out.write_all(escaped(title).as_bytes())?,
                (1, "script_sources") => out.write_all(self.script_sources.as_bytes())?,
                (1, "sources") => out.write_all(self.sources.as_bytes())?,
                (1, "styles") => self.files(".css").try_for_each(|(_, css)| writeln!(out, "{css}"))?,
                (1, "data") => data(&mut ScriptEscaper(out))?,
                (1, "import_map") => serde_json::to_writer(ScriptEscaper(out), &self.import_map())?,
                (1, "folder") => out.write_all(self.folder.0.as_bytes())?,
                _ => out.write_all(piece.as_bytes())?,
            }
        }
        Ok(())
    }

    /// Returns the path and text of each file with this ending: folder by folder, and by name within one.
    fn files(&self, ending: &str) -> impl Iterator<Item = (String, &str)> {
        let folders = [&COMMON].into_iter().chain(self.uses.iter().copied()).chain([self.folder]);
        let files = folders.flat_map(|WebFolder(folder, dir)| {
            let all = dir.files().chain(dir.dirs().flat_map(Dir::files));
            all.filter_map(move |file| {
                Some((format!("{folder}/{}", file.path().to_str()?), file.contents_utf8()?))
            })
        });
        files.filter(move |(path, _)| path.ends_with(ending) && !path.contains("/."))
    }

    /// Returns an import map that holds each module itself, under a name such as `common/dom.js`.
    fn import_map(&self) -> serde_json::Value {
        let modules = self.files(".js").map(|(path, text)| {
            // Nothing can be relative to a `data:` address, so imports go by those names.
            let folder = |path: &str| path[..path.rfind('/').map_or(0, |at| at + 1)].to_owned();
            let here = folder(&path);
            let text = text
                .replace(" from \"../../", " from \"")
                .replace(" from \"../", &format!(" from \"{}", folder(here.trim_end_matches('/'))))
                .replace(" from \"./", &format!(" from \"{here}"));
            let url = data_url(&format!("{text}//# sourceURL={path}"));
            (path, url)
        });
        serde_json::json!({ "imports": BTreeMap::from_iter(modules) })
    }
}

/// Returns a script as an address. Only what an address would drop or misread is escaped.
fn data_url(script: &str) -> String {
    let escaped = script.replace('%', "%25").replace('#', "%23").replace('\t', "%09").replace('\n', "%0A");
    format!("data:text/javascript,{escaped}")
}

/// Escapes text for use between HTML tags. It does not make it safe in an attribute.
pub fn escaped(text: &str) -> String {
    quick_xml::escape::partial_escape(crate::base::text::printable(text)).into_owned()
}

/// A writer for JSON inside `<script>`. It escapes every `<`, so that no text can close the element.
struct ScriptEscaper<'a>(&'a mut dyn Write);

impl Write for ScriptEscaper<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut start = 0;
        for at in memchr::memchr_iter(b'<', bytes) {
            self.0.write_all(&bytes[start..at])?;
            self.0.write_all(br"\u003c")?;
            start = at + 1;
        }
        self.0.write_all(&bytes[start..])?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
