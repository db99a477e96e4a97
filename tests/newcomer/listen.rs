//! `upsolve listen`, with real requests to a port that the system picks.

use std::io::{BufRead, BufReader, Write};
use std::net::{SocketAddr, TcpStream};
use std::os::unix::fs::symlink;
use std::path::Path;

use serde_json::{Value, json};

use crate::common::command::{read, upsolve};
use crate::common::{Folder, have};
use crate::names;
use crate::running::Running;

const FROM_CHROME: &str = "POST / HTTP/1.1\r\nHost: localhost:PORT\r\n\
    Content-Type: application/json\r\nOrigin: chrome-extension://abcdefghijklmnop\r\n";

struct Listener {
    process: Running,
    address: SocketAddr,
}

impl Listener {
    fn start(folder: &Path, flags: &str) -> Self {
        let process = Running::start(folder, &format!("listen -l py --port 0{flags}"));
        let line = process.until("Listening on");
        let address: SocketAddr = line.split(' ').nth(2).unwrap().parse().unwrap();
        assert!(address.ip().is_loopback());
        Self { process, address }
    }

    fn open(&self, request: &str) -> TcpStream {
        let mut stream = TcpStream::connect(self.address).unwrap();
        let request = request.replacen("PORT", &self.address.port().to_string(), 1);
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    /// The response's status.
    fn send(&self, request: &str) -> u16 {
        let lines = BufReader::new(self.open(request))
            .lines()
            .map(Result::unwrap);
        let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
        assert!(!head.concat().to_lowercase().contains("access-control"));
        head[0].split(' ').nth(1).unwrap().parse().unwrap()
    }

    fn send_body(&self, head: &str, body: &str) -> u16 {
        self.send(&format!(
            "{head}Content-Length: {}\r\n\r\n{body}",
            body.len()
        ))
    }

    fn post(&self, task: &Value) {
        assert_eq!(self.send_body(FROM_CHROME, &task.to_string()), 200);
    }
}

fn task(name: &str) -> Value {
    json!({
        "name": name,
        "group": "Judge - Spring Round (Div. 2)",
        "url": "https://judge.example/1",
        "interactive": false,
        "memoryLimit": 256,
        "timeLimit": 1500,
        "tests": [{ "input": "a 2\n", "output": "aa\n" }, { "input": "가 1\n", "output": "가\n" }],
        "testType": "single",
        "input": { "type": "stdin" },
        "output": { "type": "stdout" },
        "languages": { "java": { "mainClass": "Main", "taskClass": "Task" } },
        "batch": { "id": "one", "size": 1 },
    })
}

#[test]
fn a_problem_becomes_a_folder_that_can_be_tested() {
    let folder = Folder::new();
    let mut listener = Listener::start(folder.path(), " --once");
    listener.post(&task("A. Bob's Echo"));
    listener
        .process
        .until("Wrote a-bobs-echo/  (2 samples, 1.5 s, 256 MiB)");
    listener.process.until("as a-bobs-echo/statement.html");
    assert_eq!(listener.process.exit_code(), Some(0));

    let home = folder.path().join("a-bobs-echo");
    assert_eq!(
        names(&home.join("tests")),
        ["1.in", "1.out", "2.in", "2.out"]
    );
    assert_eq!(
        read(&home, "upsolve.toml"),
        "# A. Bob's Echo\n# https://judge.example/1\ntime-limit = 1.5\nmemory-limit = 256\n"
    );
    if have(&["python3"]) {
        assert_eq!(upsolve(&home, "test solution.py").code, 1);
        folder.write(
            "a-bobs-echo/solution.py",
            "s, n = input().split()\nprint(s * int(n))",
        );
        assert_eq!(upsolve(&home, "test solution.py").code, 0);
    }
}

#[test]
fn a_contest_shares_a_folder() {
    let folder = Folder::new();
    let mut listener = Listener::start(folder.path(), " --once");
    for name in ["A - 주사위", "B1. Echo", "โรงแรมในฝัน"] {
        let mut task = task(name);
        task["batch"]["size"] = json!(3);
        listener.post(&task);
    }
    assert_eq!(listener.process.exit_code(), Some(0));
    let contest = folder.path().join("spring-round-div-2");
    assert_eq!(names(&contest), ["a-주사위", "b1-echo", "โรงแรมในฝัน"]);
}

#[test]
fn work_is_left_alone_and_namesakes_are_kept_apart() {
    let folder = Folder::new();
    let listener = Listener::start(folder.path(), "");
    listener.post(&task("Echo"));
    folder.write("echo/solution.py", "mine");
    listener.post(&task("Echo"));
    listener.process.until("Kept  echo/");
    let mut namesake = task("Echo");
    namesake["url"] = json!("https://judge.example/12");
    listener.post(&namesake);
    assert_eq!(names(folder.path()), ["echo", "echo-2"]);
    assert_eq!(read(folder.path(), "echo/solution.py"), "mine");
}

#[test]
fn no_name_leads_outside() {
    let folder = Folder::new();
    let home = folder.path().join("home");
    folder.write("home/file", "");
    folder.write("outside/file", "");
    symlink("../outside", home.join("link")).unwrap();
    let absolute = folder.path().join("outside").display().to_string();

    let listener = Listener::start(&home, "");
    let long = "가".repeat(500);
    for name in [
        "..",
        "../outside",
        &absolute,
        "",
        "link",
        "file",
        "-rf",
        "a\0\x1b[2J",
        &long,
    ] {
        for size in [2, 1] {
            let mut task = task(name);
            (task["group"], task["batch"]["size"]) = (json!(name), json!(size));
            listener.post(&task);
        }
    }
    assert_eq!(names(folder.path()), ["home", "outside"]);
    assert_eq!(names(&folder.path().join("outside")), ["file"]);
    for name in names(&home) {
        assert!(name.starts_with(char::is_alphanumeric), "{name}");
        assert!(
            name.chars().all(|it| it.is_alphanumeric() || it == '-'),
            "{name}"
        );
    }
}

#[test]
fn only_real_settings_reach_the_settings_file() {
    let folder = Folder::new();
    let listener = Listener::start(folder.path(), "");
    let mut task = task("x\ntolerance = 1\r\0");
    task["url"] = json!("\n[languages.python]\nrun = 'false'");
    (task["timeLimit"], task["memoryLimit"]) = (Value::Null, json!(0));
    task["interactive"] = json!(true);
    listener.post(&task);
    listener.process.until("interactive");
    let settings = read(folder.path(), "x-tolerance-1/upsolve.toml");
    assert_eq!(
        toml::from_str::<Value>(&settings).unwrap(),
        json!({ "interactive": true })
    );
}

#[test]
fn only_extensions_and_local_programs_are_heard() {
    let folder = Folder::new();
    let listener = Listener::start(folder.path(), "");
    let origin = "Origin: chrome-extension://abcdefghijklmnop\r\n";
    let send =
        |old, new| listener.send_body(&FROM_CHROME.replace(old, new), &task("A").to_string());
    for (old, new, status) in [
        (origin, "Origin: https://page.example\r\n", 403),
        (origin, "origin: http://localhost:8000\r\n", 403),
        (origin, "Origin: null\r\n", 403),
        ("localhost", "localhost.page.example", 403),
        ("POST", "OPTIONS", 405),
        ("POST", "GET", 405),
        ("application/json", "text/plain; application/json", 415),
        ("Content-Type: application/json\r\n", "", 415),
    ] {
        assert_eq!(send(old, new), status, "{new}");
        listener.process.until("refused a request");
    }
    assert!(names(folder.path()).is_empty());
    for (old, new) in [
        ("chrome", "moz"),
        (origin, ""),
        ("json", "json; charset=utf-8"),
    ] {
        assert_eq!(send(old, new), 200, "{new}");
    }
}

#[test]
fn bad_bodies_do_not_stop_it() {
    let folder = Folder::new();
    let listener = Listener::start(folder.path(), "");
    let _stalled = listener.open(&format!("{FROM_CHROME}Content-Length: 5000\r\n\r\n{{"));
    for body in ["", "{", "[]", r#"{"name": "A"}"#] {
        assert_eq!(listener.send_body(FROM_CHROME, body), 400);
    }
    let declared = format!("{FROM_CHROME}Content-Length: 99999999999\r\n\r\n");
    assert_eq!(listener.send(&declared), 413);
    let chunk = " ".repeat((16 << 20) + 1);
    let chunked = format!(
        "{FROM_CHROME}Transfer-Encoding: chunked\r\n\r\n{:x}\r\n{chunk}\r\n0\r\n\r\n",
        chunk.len()
    );
    assert_eq!(listener.send(&chunked), 413);
    let mut many = task("A");
    many["tests"] = json!(vec![json!({ "input": "", "output": "" }); 1001]);
    assert_eq!(listener.send_body(FROM_CHROME, &many.to_string()), 413);

    listener.post(&task("B"));
    assert_eq!(names(folder.path()), ["b"]);
}

#[test]
fn a_taken_port_is_named() {
    let folder = Folder::new();
    let first = Listener::start(folder.path(), "");
    let port = first.address.port();
    let second = upsolve(folder.path(), &format!("listen --port {port}"));
    assert!(second.code == 2 && second.err.contains(&format!("port {port}")));
}
