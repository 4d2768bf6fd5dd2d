//! A real `ntfy serve` on loopback, from the PATH, and processes that end with the test.

use std::net::TcpListener;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use tempfile::TempDir;

const SHIPPED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../relay/server.yml");

pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// Waits for something that another process does. The limit only keeps a failure from hanging.
#[track_caller]
pub fn eventually(mut holds: impl FnMut() -> bool) {
    for _ in 0..3600 {
        if holds() {
            return;
        }
        thread::sleep(Duration::from_millis(50));
    }
    panic!("it never happened");
}

pub struct Ntfy {
    server: Option<Running>,
    folder: TempDir,
    is_shipped: bool,
    pub url: String,
}

impl Ntfy {
    /// With its rate limits lifted. `settings` are further lines of its configuration.
    pub fn start(settings: &str) -> Self {
        let mut ntfy = Self::new(false);
        let settings = format!("visitor-request-limit-burst: 100000\n{settings}");
        fs::write(ntfy.folder.path().join("server.yml"), settings).unwrap();
        ntfy.serve();
        ntfy
    }

    /// With `relay/server.yml`, of which only the address and the cache's path are overridden.
    pub fn start_as_shipped() -> Self {
        let mut ntfy = Self::new(true);
        ntfy.serve();
        ntfy
    }

    fn new(is_shipped: bool) -> Self {
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        Self { server: None, folder: TempDir::new().unwrap(), is_shipped, url: format!("http://{address}") }
    }

    fn command(&self, words: &str) -> Command {
        let mut command = Command::new("ntfy");
        let configuration = if self.is_shipped { SHIPPED } else { "server.yml" };
        command.current_dir(self.folder.path()).env("NTFY_CONFIG_FILE", configuration).args(words.split(' '));
        command
    }

    pub fn serve(&mut self) {
        let mut command = self.command("serve");
        command.env("NTFY_LISTEN_HTTP", self.url.trim_start_matches("http://"));
        if self.is_shipped {
            command.env("NTFY_CACHE_FILE", "cache.db");
        } else {
            // Its cache in memory answers 500 now and then, when a read meets a write. So each run gets a new file.
            let cache = tempfile::tempdir_in(self.folder.path()).unwrap().keep().join("cache.db");
            command.env("NTFY_CACHE_FILE", cache).env("NTFY_CACHE_STARTUP_QUERIES", "pragma journal_mode = WAL;");
        }
        let server = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        self.server = Some(Running(server.unwrap_or_else(|error| panic!("ntfy must be on the PATH: {error}"))));
        eventually(|| get(&format!("{}/v1/health", self.url)).is_some());
    }

    /// It loses every message that it held, unless it runs as shipped.
    pub fn stop(&mut self) {
        self.server = None;
    }

    /// The access token of a new user who may do everything.
    pub fn new_token(&self) -> String {
        let added = self.command("user add --role=admin ben").env("NTFY_PASSWORD", "for this test").output().unwrap();
        assert!(added.status.success(), "{added:?}");
        let output = self.command("token add ben").output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        said.split_whitespace().find(|word| word.starts_with("tk_")).unwrap().into()
    }
}

pub fn get(url: &str) -> Option<String> {
    ureq::get(url).config().proxy(None).build().call().ok()?.body_mut().read_to_string().ok()
}
