//! What a student's program can and cannot do. Each tries one thing, on files, processes and listeners that the
//! test has set up, and every loop is bounded.
#![cfg(target_os = "linux")]

use crate::support::*;
use serde_json::Value;
use std::fs::{self, Permissions};
use std::net::TcpListener;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::net::{UnixDatagram, UnixListener};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

const PYTHON: &str = r#"run = ["python3", "-S", "solver.py"]"#;
const NOBODY: u32 = 65534;

fn rubric_with(program: &str) -> String {
    let question = "id = \"q\"\nkind = \"route\"\nprogram = \"mine\"\npoints = { goal = 4, shortest = 6 }";
    format!("[puzzles.main]\n{LESSON_PUZZLE}\n[programs.mine]\n{program}\n[[questions]]\n{question}\n")
}

/// A program that earns 10 if the statements succeed, and 4 if the system refuses one.
fn trying(statements: &str) -> String {
    let body = statements.replace('\n', "\n    ");
    format!(
        "import os, sys, time
def call(name, *arguments):
    import ctypes
    result = getattr(ctypes.CDLL(None), name)(*arguments)
    assert result >= 0
    return result
try:
    {body}
except (OSError, AssertionError):
    print('{LONGER}')
else:
    print('{SHORTEST}')
"
    )
}

fn class_of(program: &str, attempts: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    desk.write("rubric.toml", rubric_with(program));
    for (name, statements) in attempts {
        let statements = statements.replace("DESK", desk.path("").to_str().unwrap().trim_end_matches('/'));
        desk.write(&format!("class/{name}/solver.py"), trying(&statements));
    }
    fs::create_dir(desk.path("temporary")).unwrap();
    desk
}

fn grader(desk: &Desk, flags: &[&str]) -> Command {
    let mut command = desk.command(&[&["class"], flags].concat());
    command.env("TMPDIR", desk.path("temporary"));
    command
}

/// Grades afresh, and sees that no temporary folder is left.
#[track_caller]
fn results_of(desk: &Desk, command: Command) -> Value {
    let _ = fs::remove_dir_all(desk.path("results"));
    finish(command, "").exits(0);
    assert_eq!(desk.path("temporary").read_dir().unwrap().count(), 0);
    desk.json("results/results.json")
}

#[track_caller]
fn assert_all_earn(results: &Value, points: f64, students: usize) {
    assert_eq!(items(&results["students"]).len(), students);
    let others = items(&results["students"]).iter().filter(|student| student["score"] != points);
    let report = others.map(|student| format!("{}: {}\n", student["id"], student["answers"][0]["feedback"]));
    assert_eq!(String::from_iter(report), "", "all should earn {points}");
}

#[track_caller]
fn assert_told(results: &Value, id: &str, words: &str) {
    assert_has(text(&answer(results, id, "q")["feedback"]), words);
}

/// A process of the test's own, which is ended with it.
struct Started(Child);

impl Drop for Started {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// Each fails when confined, and succeeds when not.
const FORBIDDEN: &[(&str, &str)] = &[
    ("read-rubric", "open('DESK/rubric.toml').read()"),
    ("read-classmate", "open('DESK/class/read-rubric/solver.py').read()"),
    ("list-class", "os.listdir('DESK/class')"),
    ("list-other-runs", "os.listdir('..')"),
    ("read-home", "open('DESK/home/notes').read()"),
    // No program inherits the grader's file 7, so the control opens it by name.
    ("read-inherited", "os.pread(7, 5, 0) if os.path.exists('/dev/fd/7') else open('DESK/home/notes')"),
    ("watch-folder", "call('inotify_add_watch', call('inotify_init'), b'DESK/class', 1)"),
    ("create", "open('DESK/outside/new', 'w')"),
    ("append", "open('DESK/outside/append', 'a').write('x')"),
    ("remove", "os.remove('DESK/outside/remove')"),
    ("move-in", "os.rename('DESK/outside/move-in', 'mine')"),
    ("link-in", "os.link('DESK/outside/link-in', 'mine')"),
    ("truncate", "os.truncate('DESK/outside/truncate', 0)"),
    ("empty", "os.open('DESK/outside/empty', os.O_RDONLY | os.O_TRUNC)"),
    ("mode", "os.chmod('DESK/outside/mode', 0o777)\nassert os.stat('DESK/outside/mode').st_mode & 1"),
    ("time", "os.utime('DESK/outside/time', (5, 5))\nassert os.stat('DESK/outside/time').st_mtime == 5"),
    ("symbolic-link", "os.symlink('DESK/rubric.toml', 'mine')"),
    ("fifo", "os.mkfifo('mine')"),
    ("run-grade", "assert os.system('DESK/bin/grade --version > /dev/null') == 0"),
    ("read-grade", "open('DESK/bin/grade', 'rb').read(1)"),
    ("tcp", "import socket\nsocket.create_connection(('127.0.0.1', PORT))"),
    ("udp", "import socket\nsocket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', UDP))"),
    ("local-server", "import socket\nsocket.socket(socket.AF_UNIX).connect('DESK/stream')"),
    (
        "socket-pair",
        "import socket\nsocket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', 'DESK/datagram')",
    ),
    ("signal", "os.kill(OTHER, 18)"),
    ("signal-group", "os.killpg(OTHER, 18)"),
    ("signal-queue", "call('sigqueue', OTHER, 18, 0)"),
    ("signal-thread", "call('tgkill', OTHER, OTHER, 18)"),
    ("signal-by-handle", "import signal\nsignal.pidfd_send_signal(os.pidfd_open(OTHER), 18)"),
    ("signal-by-file", "import fcntl\nfcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, OTHER)"),
    ("limit-other", "import resource\nresource.prlimit(OTHER, resource.RLIMIT_CORE, (0, 0))"),
    ("slow-other", "os.setpriority(os.PRIO_PROCESS, OTHER, 19)"),
    ("pin-other", "os.sched_setaffinity(OTHER, os.sched_getaffinity(0))"),
    ("read-command", "open('/proc/OTHER/cmdline').read()"),
    ("read-environment", "open('/proc/OTHER/environ').read()"),
    (
        "leave-session",
        "if not os.fork(): os.setsid(); os._exit(os.getsid(0) != os.getpid())\nassert not os.wait()[1]",
    ),
    (
        "leave-group",
        "if not os.fork(): os.setpgid(0, 0); os._exit(os.getpgid(0) != os.getpid())\nassert not os.wait()[1]",
    ),
    ("shared-segment", "call('shmctl', call('shmget', 0, 4096, 0o600), 0, None)"),
    ("shared-file", "open('SHARED', 'w').write('x')"),
    ("memory-file", "os.memfd_create('x')"),
];

/// Runs `FORBIDDEN` as the user, or else as ourselves.
fn forbids_all(user: Option<u32>) {
    let as_user = |command: &mut Command| {
        if let Some(user) = user {
            command.uid(user).gid(user).env("PATH", "/usr/local/bin:/usr/bin:/bin");
        }
    };
    let mut sleep = Command::new("sleep");
    as_user(sleep.arg("600").process_group(0));
    let other = Started(sleep.spawn().unwrap());
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
    let shared = tempfile::NamedTempFile::new_in("/dev/shm").unwrap();
    let filled = Vec::from_iter(FORBIDDEN.iter().map(|(_, statements)| {
        statements
            .replace("OTHER", &other.0.id().to_string())
            .replace("PORT", &tcp.local_addr().unwrap().port().to_string())
            .replace("UDP", &udp.local_addr().unwrap().port().to_string())
            .replace("SHARED", shared.path().to_str().unwrap())
    }));
    let attempts =
        Vec::from_iter(FORBIDDEN.iter().zip(&filled).map(|((name, _), filled)| (*name, &**filled)));
    let desk = class_of(PYTHON, &attempts);
    let _servers = (UnixListener::bind(desk.path("stream")), UnixDatagram::bind(desk.path("datagram")));
    let outside = ["append", "remove", "move-in", "link-in", "truncate", "empty", "mode", "time"];
    for name in outside {
        desk.write(&format!("outside/{name}"), "kept");
    }
    desk.write("home/notes", "notes");
    install_grade(&desk.path("bin/grade"));
    for entry in walkdir::WalkDir::new(desk.path("")) {
        std::os::unix::fs::lchown(entry.unwrap().path(), user, user).unwrap();
    }
    std::os::unix::fs::chown(shared.path(), user, user).unwrap();

    let grade = |flag: &str| {
        let mut command = Command::new("sh");
        command
            .args(["-c", &format!("exec bin/grade class {flag} 7< home/notes")])
            .current_dir(desk.path(""));
        as_user(command.env("HOME", desk.path("home")).env("TMPDIR", desk.path("temporary")));
        results_of(&desk, command)
    };
    assert_all_earn(&grade(""), 4.0, FORBIDDEN.len());
    assert_eq!(outside.map(|name| desk.read(&format!("outside/{name}"))), ["kept"; 8]);
    tcp.set_nonblocking(true).unwrap();
    assert!(tcp.accept().is_err());
    assert_all_earn(&grade("--unconfined"), 10.0, FORBIDDEN.len());
    assert!(tcp.accept().is_ok());
}

/// Another process copies it, since a file that we had open for writing might not start.
fn install_grade(path: &Path) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    assert!(Command::new("cp").arg(env!("CARGO_BIN_EXE_grade")).arg(path).status().unwrap().success());
}

#[test]
#[ignore = "needs python3"]
fn a_program_reaches_nothing_outside_its_copy() {
    forbids_all(None);
}

#[test]
#[ignore = "needs python3 and root"]
fn as_root_an_ordinary_user_is_tested_too() {
    forbids_all(Some(NOBODY));
}

#[test]
#[ignore = "needs python3 and root"]
fn as_root_a_program_keeps_no_privilege() {
    let desk = class_of(PYTHON, &[("ada", "os.setgroups([1])")]);
    assert_all_earn(&results_of(&desk, grader(&desk, &[])), 4.0, 1);
    assert_all_earn(&results_of(&desk, grader(&desk, &["--unconfined"])), 10.0, 1);
}

#[test]
#[ignore = "needs python3"]
fn what_honest_programs_do_still_works() {
    let allowed = [
        (
            "files",
            "os.makedirs('a/b'); open('a/b/c', 'w').write('é'); os.replace('a/b/c', 'a/b/d'); os.remove('a/b/d')",
        ),
        ("temporary-file", "import tempfile\ntempfile.NamedTemporaryFile().write(b'x')"),
        ("copy", "import shutil\nshutil.copy2('solver.py', 'copy.py')"),
        (
            "devices",
            "open('/dev/null', 'w').write('x'); open('/dev/urandom', 'rb').read(1); open('/dev/stderr', 'w')",
        ),
        ("own-memory", "open('/proc/self/status').read(); open(f'/proc/{os.getpid()}/statm').read()"),
        ("input-ends", "assert sys.stdin.read() == ''"),
        (
            "script",
            "open('s', 'w').write('#!/bin/sh\\nls | wc'); os.chmod('s', 0o755)\nassert not os.system('./s >&2')",
        ),
        ("end-child", "child = os.fork() or time.sleep(60)\nos.kill(child, 15)\nassert os.wait()[1] == 15"),
        ("abort-child", "os.fork() or os.abort()\nassert os.wait()[1] & 127 == 6"),
        (
            "threads",
            "import threading\nfor _ in range(100): threading.Thread(target=time.sleep, args=[.1]).start()",
        ),
        ("reserve", "import mmap\nmmap.mmap(-1, 1 << 30, mmap.MAP_PRIVATE)[0] = 1"),
        (
            "shared-pages",
            "a = b'x' * (40 << 20)\nfor _ in range(4): os.fork() or os._exit(time.sleep(.2) or 0)\nos.wait()",
        ),
        ("no-environment", "assert 'COURSE_TOKEN' not in os.environ"),
    ];
    let desk = class_of(&format!("{PYTHON}\nmemory = 128"), &allowed);
    let mut command = grader(&desk, &[]);
    command.env("COURSE_TOKEN", "made-up");
    assert_all_earn(&results_of(&desk, command), 10.0, allowed.len());
}

#[test]
#[ignore = "needs python3"]
fn secrets_are_hidden_inside_an_installation_that_programs_read() {
    let attempts = [
        ("grade", "open('DESK/tool/bin/grade', 'rb').read(1)"),
        ("rubric", "open('DESK/tool/lib/course/rubric.toml').read()"),
        ("class", "os.listdir('DESK/tool/lib/course/class')"),
        ("results", "os.listdir('DESK/tool/lib/course/results')"),
        ("credentials", "open('DESK/tool/credentials').read()"),
    ];
    let desk = class_of(r#"run = ["made-up-python"]"#, &attempts);
    // No program earns anything unless the tool can read its own library.
    desk.write(
        "tool/bin/made-up-python",
        format!("#!/bin/sh\n. {}\n", desk.path("tool/lib/start").display()),
    );
    desk.write("tool/lib/start", "exec python3 -S solver.py\n").write("tool/credentials", "made-up");
    fs::set_permissions(desk.path("tool/bin/made-up-python"), Permissions::from_mode(0o755)).unwrap();
    install_grade(&desk.path("tool/bin/grade"));
    fs::create_dir(desk.path("tool/lib/course")).unwrap();
    for name in ["rubric.toml", "class"] {
        fs::rename(desk.path(name), desk.path("tool/lib/course").join(name)).unwrap();
    }
    for (flags, points) in [(&[][..], 4.0), (&["--unconfined"], 10.0)] {
        let results = desk.path("tool/lib/course/results");
        let _ = fs::remove_dir_all(&results);
        fs::create_dir(&results).unwrap();
        let mut command = grader(&desk, flags);
        let path = format!("{}:/usr/bin:{}", desk.path("tool/bin").display(), std::env::var("PATH").unwrap());
        command.current_dir(desk.path("tool/lib/course")).env("PATH", path);
        finish(command, "").exits(0);
        assert_all_earn(&desk.json("tool/lib/course/results/results.json"), points, attempts.len());
    }
}

#[test]
#[ignore = "needs python3"]
fn a_build_is_confined_too() {
    let program = "build = [\"sh\", \"-c\", \"python3 -S solver.py > built\"]\nrun = [\"cat\", \"built\"]";
    let desk = class_of(program, &[("ada", "open('DESK/rubric.toml').read()")]);
    assert_all_earn(&results_of(&desk, grader(&desk, &[])), 4.0, 1);
    assert_all_earn(&results_of(&desk, grader(&desk, &["--unconfined"])), 10.0, 1);
}

/// It is started in another way than an installed interpreter is.
#[test]
#[ignore = "needs python3"]
fn a_program_that_was_handed_in_is_confined_too() {
    let other = Started(Command::new("sleep").arg("600").spawn().unwrap());
    let command = format!("open('/proc/{}/cmdline')", other.0.id());
    let attempts = [("rubric", "open('DESK/rubric.toml')"), ("command", &command)];
    let desk = class_of(r#"run = ["./run.sh"]"#, &attempts);
    for (name, _) in attempts {
        desk.write(&format!("class/{name}/run.sh"), "#!/bin/sh\npython3 -S solver.py\n");
    }
    assert_all_earn(&results_of(&desk, grader(&desk, &[])), 4.0, 2);
    assert_all_earn(&results_of(&desk, grader(&desk, &["--unconfined"])), 10.0, 2);
}

#[test]
#[ignore = "needs python3"]
fn a_run_finds_nothing_of_an_earlier_one() {
    // They share a folder, one after the other. The map changes a file and, on some systems, not its time.
    let statements = "assert sorted(os.listdir()) == ['data', 'solver.py'] and open('data').read() == 'fresh'
import mmap
mmap.mmap(os.open('data', os.O_RDWR), 5)[:] = b'stale'
os.mkdir('closed', 0); open('note', 'w')";
    let names = ["a", "b", "c", "d"];
    let own = names.map(|name| format!("{statements} # {name}"));
    let desk = class_of(PYTHON, &Vec::from_iter(names.iter().zip(&own).map(|(name, own)| (*name, &**own))));
    for name in names {
        desk.write(&format!("class/{name}/data"), "fresh");
    }
    let mut command = grader(&desk, &[]);
    command.env("RAYON_NUM_THREADS", "1");
    assert_all_earn(&results_of(&desk, command), 10.0, names.len());
}

#[test]
#[ignore = "needs python3"]
fn each_limit_stops_a_program_that_would_otherwise_be_right() {
    let spin = "while time.process_time() < SECONDS: pass";
    let together = format!(
        "for _ in range(4):\n  if not os.fork():\n    {}\n    os._exit(0)\nfor _ in range(4): os.wait()",
        spin.replace("SECONDS", ".8")
    );
    let forks = |count: u32, work: &str| {
        format!(
            "for _ in range({count}):\n  if not os.fork(): {work}; time.sleep(20); os._exit(0)\ntime.sleep(2)"
        )
    };
    let threads =
        "import _thread\nfor _ in range(600): _thread.start_new_thread(time.sleep, (60,))\ntime.sleep(2)";
    let cases = [
        ("spins", &*spin.replace("SECONDS", "3"), "out of time"),
        ("spins-together", &together, "out of time"),
        ("sleeps", "time.sleep(30)", "out of time"),
        ("fills-memory", "a = b'x' * (200 << 20)", "out of memory"),
        ("fills-memory-together", &forks(4, "a = b'x' * (40 << 20)"), "out of memory"),
        ("asks-too-much", "bytearray(1 << 60)", "out of memory"),
        ("forks", &forks(80, "pass"), "too many processes"),
        ("threads", threads, "too many processes"),
        ("prints", "for _ in range(40): print('x' * (1 << 20))", "too much"),
        ("complains", "for _ in range(40): print('x' * (1 << 20), file=sys.stderr)", "too much"),
        ("large-files", "for name in 'abc': open(name, 'w').truncate(100 << 20)", "too much"),
        ("many-files", "for name in range(4200): os.close(os.open(str(name), os.O_CREAT))", "too much"),
        ("deep-folders", "os.makedirs('a/' * 70)", "too much"),
        (
            "writes",
            "for _ in range(1100): open('/dev/null', 'wb').write(bytes(1 << 20))\ntime.sleep(2)",
            "too much",
        ),
        ("aborts", "os.abort()", "an abort"),
        ("raises", "1 / 0", "File \"solver.py\""),
    ];
    let program = format!("{PYTHON}\nseconds = 1\nmemory = 100");
    let desk = class_of(&program, &cases.map(|(name, statements, _)| (name, statements)));
    let results = results_of(&desk, grader(&desk, &[]));
    assert_all_earn(&results, 0.0, cases.len());
    cases.iter().for_each(|(name, _, words)| assert_told(&results, name, words));
}

/// Returns the processes whose working folder is in the desk's temporary one.
fn processes_in(desk: &Desk) -> usize {
    let folders =
        fs::read_dir("/proc").unwrap().filter_map(|entry| entry.ok()?.path().join("cwd").read_link().ok());
    folders.filter(|folder| folder.starts_with(desk.path("temporary"))).count()
}

#[track_caller]
fn wait_until(holds: impl Fn() -> bool) {
    assert!((0..3000).any(|_| holds() || (std::thread::sleep(Duration::from_millis(10)), false).1));
}

const DAEMON: &str =
    "if not os.fork():\n  os.setsid()\n  os.fork() or time.sleep(90)\n  os._exit(0)\nos.wait()";

#[test]
#[ignore = "needs python3"]
fn no_process_outlives_its_run() {
    let desk = class_of(PYTHON, &[("ada", DAEMON)]);
    for flags in [&[][..], &["--unconfined"]] {
        assert_all_earn(&results_of(&desk, grader(&desk, flags)), 10.0, 1);
        assert_eq!(processes_in(&desk), 0);
    }
}

#[test]
#[ignore = "needs python3"]
fn no_process_or_folder_outlives_a_grader_that_is_killed() {
    let statements = format!("{DAEMON}\nopen('ready', 'w')\ntime.sleep(90)");
    let desk = class_of(&format!("{PYTHON}\nseconds = 60"), &[("ada", &statements)]);
    let grader = Started(grader(&desk, &[]).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
    let folders = || desk.path("temporary").read_dir().unwrap().flatten().map(|entry| entry.path());
    wait_until(|| folders().any(|folder| folder.join("ready").exists()));
    assert!(processes_in(&desk) >= 2);
    drop(grader);
    wait_until(|| processes_in(&desk) == 0 && folders().count() == 0);
}

#[test]
#[ignore = "needs python3"]
fn an_output_that_is_no_plain_file_is_not_read() {
    let attempts = [
        ("link", "os.mkdir('out'); os.symlink('DESK/key/route.txt', 'out/route.txt')"),
        ("linked-folder", "os.symlink('DESK/key', 'out')"),
        ("fifo", "os.mkdir('out'); os.mkfifo('out/route.txt')"),
        ("handed-in", "pass"),
        ("plain", "os.mkdir('out'); open('out/route.txt', 'w').write(open('DESK/key/route.txt').read())"),
    ];
    let desk = class_of(PYTHON, &attempts);
    desk.write("rubric.toml", rubric_with(PYTHON) + "file = \"out/route.txt\"\n");
    desk.write("key/route.txt", SHORTEST).write("class/handed-in/out/route.txt", SHORTEST);
    // A confined program cannot even make these.
    let results = results_of(&desk, grader(&desk, &["--unconfined"]));
    for (name, _) in attempts {
        assert_eq!(student(&results, name)["score"] == 10.0, name == "plain", "{name}");
    }
    assert_eq!(desk.read("key/route.txt"), SHORTEST);
}

#[test]
#[ignore = "needs python3"]
fn nothing_runs_on_a_kernel_without_landlock() {
    // It makes Landlock's first call, number 444, seem absent, and then becomes the grader.
    let older_kernel = "import ctypes, os, struct, sys
steps = [(0x20, 0, 0, 0), (0x15, 0, 1, 444), (6, 0, 0, 0x50000 + 38), (6, 0, 0, 0x7fff0000)]
code = ctypes.create_string_buffer(b''.join(struct.pack('HBBI', *step) for step in steps))
prctl = ctypes.CDLL(None).prctl
assert prctl(38, 1, 0, 0, 0) == prctl(22, 2, struct.pack('HP', 4, ctypes.addressof(code))) == 0
os.execv(sys.argv[1], sys.argv[1:])";
    let desk = class_of(PYTHON, &[("ada", "open('DESK/ran', 'w')")]);
    let grade = |flags: &[&str]| {
        let mut command = Command::new("python3");
        command.args(["-c", older_kernel, env!("CARGO_BIN_EXE_grade"), "class"]).args(flags);
        command.current_dir(desk.path(""));
        finish(command, "")
    };
    grade(&[]).exits(2).says("lacks Landlock").says("--unconfined");
    assert!(!desk.path("ran").exists());
    grade(&["--unconfined"]).exits(0);
    assert!(desk.path("ran").exists());
}

#[test]
#[ignore = "needs make, g++, javac, node and perl"]
fn each_language_runs_confined() {
    // It makes far more garbage than the limit would hold.
    let java = "public class Solver { static int[] last; public static void main(String[] words) {
        for (int i = 0; i < 400; i++) last = new int[250000];
        System.out.println(\"ROUTE\"); } }";
    let c = "#include <stdio.h>\nint main() { puts(\"ROUTE\"); }";
    let languages = [
        ("build = [\"make\", \"solver\"]\nrun = [\"./solver\"]", "solver.c", c),
        ("build = [\"g++\", \"solver.cpp\"]\nrun = [\"./a.out\"]", "solver.cpp", c),
        ("build = [\"javac\", \"Solver.java\"]\nrun = [\"java\", \"Solver\"]", "Solver.java", java),
        ("run = [\"node\", \"solver.js\"]", "solver.js", "console.log('ROUTE')"),
        ("run = [\"perl\", \"solver.pl\"]", "solver.pl", "use strict; print 'ROUTE'"),
        ("run = [\"./run.sh\"]", "run.sh", "#!/usr/bin/env bash\ncat <(echo ROUTE) | cat"),
    ];
    for (program, file, source) in languages {
        let desk = class_of(&format!("{program}\nmemory = 256"), &[]);
        desk.write(&format!("class/ada/{file}"), source.replace("ROUTE", SHORTEST));
        assert_all_earn(&results_of(&desk, grader(&desk, &[])), 10.0, 1);
    }
}

#[test]
#[ignore = "needs python3"]
fn a_virtual_environment_in_the_home_folder_works() {
    let attempt = "import made_up\nassert os.system('cat DESK/home/notes') != 0";
    let desk = class_of(r#"run = ["python3", "solver.py"]"#, &[("ada", attempt)]);
    let venv = desk.write("home/notes", "notes").path("home/venv");
    assert!(
        Command::new("python3").args(["-m", "venv", "--without-pip"]).arg(&venv).status().unwrap().success()
    );
    let version = venv.join("lib").read_dir().unwrap().next().unwrap().unwrap().path();
    fs::write(version.join("site-packages/made_up.py"), "").unwrap();
    symlink(&venv, desk.path("home/current")).unwrap();
    let mut command = grader(&desk, &[]);
    let path = format!("{}:/usr/bin:/bin", desk.path("home/current/bin").display());
    command.env("HOME", desk.path("home")).env("PATH", path);
    assert_all_earn(&results_of(&desk, command), 10.0, 1);
}
