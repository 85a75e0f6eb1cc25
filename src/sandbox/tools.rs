//! The interpreters and compilers that a program may use: where they are, and their environment.

use super::{Fault, Limits, OWN_PROCESS};
use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;

/// The system's programs and libraries, and the settings that they cannot start without. A last `*` stands for
/// any ending. `/proc` as a whole would show other runs' commands, and so hidden boards.
const SYSTEM: &str = "/usr /bin /sbin /lib* /nix/store /gnu/store /home/linuxbrew/.linuxbrew \
    /etc/ld.so.* /etc/localtime /etc/timezone /etc/locale.alias /etc/mime.types /etc/fonts /etc/java* \
    /etc/python* /etc/matplotlibrc /etc/perl /etc/R /etc/mono /etc/ssl/openssl.cnf /etc/pki/tls/openssl.* \
    /etc/crypto-policies /dev/zero /dev/random /dev/urandom /proc/cpuinfo /proc/meminfo /proc/stat \
    /sys/devices/system/cpu";
/// People keep their own projects and settings here.
const NOT_SYSTEM: [&str; 3] = ["/usr/src", "/usr/local/src", "/usr/local/etc"];
/// What is read of an installation elsewhere, such as in `/opt` or the home folder. The rest may hold credentials.
const INSTALLED: &str =
    "bin lib lib64 libexec include conf pkg pyvenv.cfg ssl/openssl.cnf x86_64-* aarch64-*";
/// What a script or a makefile may call, wherever the PATH has it.
const COMMON: [&str; 9] = ["python3", "python", "java", "node", "perl", "ruby", "cc", "gcc", "make"];

pub struct Tools {
    /// The folders of our own PATH.
    path: Vec<PathBuf>,
    /// `None` if programs are not confined.
    secrets: Option<Vec<PathBuf>>,
}

/// How a command's first word is run.
pub struct Tool {
    /// It is relative if it is the student's own.
    pub program: PathBuf,
    pub readable: Option<Arc<[PathBuf]>>,
    path: String,
    user_base: PathBuf,
}

impl Tools {
    pub fn unconfined() -> Tools {
        let path = env::var_os("PATH").unwrap_or_default();
        Tools { path: env::split_paths(&path).filter(|folder| folder.is_absolute()).collect(), secrets: None }
    }

    pub fn confined(secrets: &[PathBuf]) -> Tools {
        let Tools { path, .. } = Tools::unconfined();
        let ours = env::current_exe().into_iter().chain([home(), env::temp_dir()]);
        let all = secrets.iter().cloned().chain(ours).chain(NOT_SYSTEM.map(PathBuf::from));
        Tools { secrets: Some(all.map(|secret| real(&secret)).collect()), path }
    }

    /// What any program may read, if programs are confined.
    pub fn readable(&self) -> Option<Arc<[PathBuf]>> {
        self.without_secrets(&self.roots(None), None)
    }

    pub fn find(&self, word: &str) -> Result<Tool, Fault> {
        let is_own = Path::new(word).is_relative() && word.contains(std::path::is_separator);
        let missing = || Fault::NotInstalled(word.to_owned());
        let installed = (!is_own).then(|| self.on_path(word).find_map(behind_shim).ok_or_else(missing));
        let installed = installed.transpose()?;
        let roots = self.roots(installed.as_deref());
        // A shell would stop at a program that it can see but not read.
        let is_open = |folder: &&Path| self.secrets.is_none() || is_under(&real(folder), &roots);
        let listed = || self.path.iter().map(PathBuf::as_path);
        let beside = installed.as_deref().and_then(Path::parent).filter(|own| listed().all(|it| it != *own));
        let path = env::join_paths(beside.into_iter().chain(listed()).filter(is_open)).unwrap_or_default();
        Ok(Tool {
            readable: self.without_secrets(&roots, installed.as_deref()),
            path: path.to_string_lossy().into(),
            program: installed.unwrap_or_else(|| word.into()),
            user_base: home().join(".local"),
        })
    }

    fn on_path(&self, word: &str) -> impl Iterator<Item = PathBuf> {
        let names = [word.to_owned(), format!("{word}{}", env::consts::EXE_SUFFIX)];
        let files = self.path.iter().flat_map(move |folder| names.clone().map(|name| folder.join(name)));
        files.filter(|file| file.is_file())
    }

    /// Returns the real paths of the system and of the tools, of which none lies in another.
    fn roots(&self, program: Option<&Path>) -> Vec<PathBuf> {
        let common = COMMON.iter().filter_map(|name| self.on_path(name).next());
        let installed = common.chain(program.map(Path::to_owned)).flat_map(|file| installation(&file));
        let home = home();
        let system = matching(Path::new("/"), SYSTEM).chain(matching(&home, ".local/lib/python*"));
        let all = BTreeSet::from_iter(system.chain(installed).filter_map(|path| path.canonicalize().ok()));
        // A tool inside a secret, such as the home folder, needs a rule of its own.
        let secrets = self.secrets.as_deref().unwrap_or_default();
        let covers = |outer: &Path, inner: &Path| {
            let between = |secret: &PathBuf| inner.starts_with(secret) && secret.starts_with(outer);
            outer != inner && inner.starts_with(outer) && !secrets.iter().any(between)
        };
        all.iter().filter(|inner| !all.iter().any(|outer| covers(outer, inner))).cloned().collect()
    }

    /// Landlock can only allow, so a folder with a secret in it is replaced by its other entries.
    fn without_secrets(&self, roots: &[PathBuf], program: Option<&Path>) -> Option<Arc<[PathBuf]>> {
        let (mut secrets, mut left, mut readable) = (self.secrets.clone()?, roots.to_vec(), Vec::new());
        // Another copy of the grader would solve the boards as well as this one.
        let folders = self.path.iter().map(PathBuf::as_path).chain(program.and_then(Path::parent));
        secrets.extend(folders.filter_map(|folder| folder.join("grade").canonicalize().ok()));
        while let Some(path) = left.pop() {
            if !secrets.iter().any(|secret| secret.starts_with(&path)) {
                readable.push(path);
            } else if !secrets.contains(&path) {
                left.extend(entries(&path).filter(|entry| !entry.is_symlink()));
            }
        }
        // Scripts read it to state their use of memory. It costs a fork, which would double a tiny native run.
        readable.extend(program.map(|_| OWN_PROCESS.into()));
        Some(readable.into())
    }
}

impl Tool {
    pub fn environment(&self, folder: &Path, limits: Limits) -> Vec<(String, String)> {
        // Java and Node size their heaps by the machine, and would pass the limit with mere garbage.
        let heap = limits.memory / 4 * 3;
        let java = format!("-Xmx{heap}m -XX:ActiveProcessorCount=1 -XX:-UsePerfData -Djava.io.tmpdir=.");
        let folder = folder.to_string_lossy();
        let fixed = [
            ("PATH", &*self.path),
            ("HOME", &folder),
            ("TMPDIR", &folder),
            ("LANG", "C.UTF-8"),
            ("PYTHONUTF8", "1"),
            ("PYTHONHASHSEED", "0"),
            ("PYTHONDONTWRITEBYTECODE", "1"),
            ("PYTHONUSERBASE", &self.user_base.to_string_lossy()),
            ("MPLBACKEND", "Agg"),
            ("OMP_NUM_THREADS", "1"),
            ("OPENBLAS_NUM_THREADS", "1"),
            ("JAVA_TOOL_OPTIONS", &java),
            ("NODE_OPTIONS", &format!("--max-old-space-size={heap}")),
        ]
        .map(|(name, value)| (name.to_owned(), value.to_owned()));
        // Windows starts few programs without the first, and a cluster's modules need the second.
        let passed = ["SystemRoot", "LD_LIBRARY_PATH"].map(|name| Some((name.into(), env::var(name).ok()?)));
        fixed.into_iter().chain(passed.into_iter().flatten()).collect()
    }
}

/// Asks a version manager, such as pyenv or rustup, which program its shim stands for. Left to each run, the
/// shim would take the student's time, and would not see the version that the user has chosen.
fn behind_shim(file: PathBuf) -> Option<PathBuf> {
    let target = real(&file);
    let manager = if target.ends_with("rustup") || target.ends_with("mise") {
        target
    } else if let Some(root) = file.parent().filter(|folder| folder.ends_with("shims")) {
        let name = root.parent()?.file_name()?.to_str()?.trim_start_matches('.');
        Some(root.with_file_name("bin").join(name)).filter(|own| own.is_file()).unwrap_or(name.into())
    } else {
        return Some(file);
    };
    match Command::new(manager).arg("which").arg(file.file_name()?).stdin(Stdio::null()).output() {
        Ok(said) => {
            Some(PathBuf::from(String::from_utf8(said.stdout).ok()?.trim())).filter(|it| it.is_file())
        }
        Err(_) => Some(file),
    }
}

/// Returns what a program needs to read of the place where it is installed.
fn installation(program: &Path) -> Vec<PathBuf> {
    let (target, home) = (real(program), real(&home()));
    let mut needed = vec![target.clone()];
    let prefix = |file: &Path, folder: &str| {
        let prefix = file.parent().filter(|parent| parent.ends_with(folder))?.parent()?;
        (!home.starts_with(prefix)).then(|| prefix.to_owned())
    };
    needed.extend(prefix(&target, "shims"));
    needed.extend(prefix(&target, "bin").iter().flat_map(|prefix| matching(prefix, INSTALLED)));
    // A virtual environment names the Python that it was made from.
    if let Some(venv) = program.ancestors().nth(2)
        && let Ok(settings) = std::fs::read_to_string(venv.join("pyvenv.cfg"))
    {
        let base = settings.lines().find_map(|line| Path::new(line.strip_prefix("home = ")?).parent());
        needed.extend(base.into_iter().chain([venv]).flat_map(|prefix| matching(prefix, INSTALLED)));
    }
    needed
}

fn matching(folder: &Path, patterns: &str) -> impl Iterator<Item = PathBuf> {
    patterns.split(' ').flat_map(move |pattern| match pattern.strip_suffix('*') {
        None => vec![folder.join(pattern)],
        Some(start) => {
            let start = folder.join(start);
            let begins = |entry: &PathBuf| entry.to_string_lossy().starts_with(&*start.to_string_lossy());
            start.parent().into_iter().flat_map(entries).filter(begins).collect()
        }
    })
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path())
}

fn is_under(path: &Path, roots: &[PathBuf]) -> bool {
    roots.iter().any(|root| path.starts_with(root))
}

fn home() -> PathBuf {
    env::home_dir().unwrap_or_else(|| "/nonexistent".into())
}

/// Resolves the links in as much of the path as exists.
fn real(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let resolved = |start: &Path| {
        Some(
            start
                .canonicalize()
                .ok()?
                .components()
                .chain(path.strip_prefix(start).ok()?.components())
                .collect(),
        )
    };
    path.ancestors().find_map(resolved).unwrap_or_else(|| path.clone())
}
