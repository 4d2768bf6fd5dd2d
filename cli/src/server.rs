//! Serves the pages on loopback, to their owner alone.
//!
//! The run's token is the first part of every path, and every link in the pages is relative. A cookie would also go to
//! whatever else listens on this machine, whichever its port.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;

use anyhow::{Context as _, Result, anyhow};
use serde_json::json;
use thereabouts_core::Agent;
use thereabouts_screens::{Device, FilePurpose, Host, HostAction, LocationAccess, PageRequest, Platform, Screens};
use thereabouts_wording::SystemLocale;
use tiny_http::{Header, Method, Request, Response, ResponseBox};

use crate::clock::Clock;
use crate::context::path_text;
use crate::map_fetcher::HttpFetcher;

const LONGEST_FORM: usize = 1 << 20;
const DOWNLOAD: &str = "/download";

fn this_computer() -> Device {
    Device {
        platform: Platform::Desktop,
        location: LocationAccess::Denied,
        notifications: false,
        runs_in_background: true,
        can_lock: false,
        locale: SystemLocale { languages: sys_locale::get_locales().collect(), ..SystemLocale::default() },
        system: format!("{} on {}", std::env::consts::OS, std::env::consts::ARCH),
        blocks_alarms: false,
        saves_battery: false,
    }
}

/// A browser copies, uploads and downloads by itself, so the pages ask nothing of this host.
struct Browser;

impl Host for Browser {
    fn perform(&self, _: HostAction) {}
}

pub struct Server {
    screens: Screens,
    clock: Clock,
    folder: PathBuf,
    /// Such as `127.0.0.1:4321`.
    address: String,
    token: String,
}

impl Server {
    /// Serves until the process ends, and gives the address of the first page.
    pub fn start(agent: Arc<Agent>, clock: Clock, folder: &Path) -> Result<String> {
        let listener = tiny_http::Server::http("127.0.0.1:0").map_err(|error| anyhow!(error))?;
        let server = Arc::new(Self {
            screens: Screens::new(agent, &path_text(folder)?, this_computer(), Arc::new(Browser))?,
            address: listener.server_addr().to_string(),
            token: format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?),
            folder: folder.into(),
            clock,
        });
        server.screens.set_map_fetcher(Arc::new(HttpFetcher::new()));
        let url = format!("http://{}/{}/", server.address, server.token);
        thread::spawn(move || {
            for mut request in listener.incoming_requests() {
                let server = server.clone();
                thread::spawn(move || {
                    let response =
                        server.respond(&mut request).unwrap_or_else(|error| plain(500, &format!("{error:#}")));
                    let is_download =
                        response.status_code() == 200 && server.admit(&request).as_deref() == Some(DOWNLOAD);
                    // The browser may have gone on to another page.
                    if request.respond(response).is_ok() && is_download {
                        server.screens.file_saved(&server.clock.now());
                    }
                });
            }
        });
        Ok(url)
    }

    /// The path after the token, if the request is the owner's own.
    fn admit(&self, request: &Request) -> Option<String> {
        let header = |name| header(request, name);
        let (token, path) = request.url().strip_prefix('/')?.split_once('/')?;
        let is_own_origin = match header("Origin") {
            Some(origin) => origin.strip_prefix("http://") == Some(&self.address),
            None => *request.method() == Method::Get,
        };
        let has_token = bool::from(subtle::ConstantTimeEq::ct_eq(token.as_bytes(), self.token.as_bytes()));
        (has_token && is_own_origin && header("Host") == Some(&self.address)).then(|| format!("/{path}"))
    }

    fn respond(&self, request: &mut Request) -> Result<ResponseBox> {
        let Some(path) = self.admit(request) else {
            return Ok(plain(403, "Open the address that `thereabouts app` printed."));
        };
        let form = match (request.method(), path.split_once('?').unwrap_or((&path, ""))) {
            (Method::Get, (DOWNLOAD, _)) => return self.download(),
            (Method::Post, ("/upload", query)) => return Ok(self.upload(request, query)),
            (Method::Get, _) => None,
            (Method::Post, _) if request.body_length().is_some_and(|length| length <= LONGEST_FORM) => {
                Some(io::read_to_string(request.as_reader().take(LONGEST_FORM as u64))?)
            }
            (Method::Post, _) => return Ok(plain(413, "The form is too long.")),
            _ => return Ok(plain(405, "Only GET and POST are served.")),
        };
        let page = self.screens.serve(&PageRequest { path, form }, &self.clock.now());
        let headers = page.headers.iter().map(|it| (it.name.as_str(), it.value.as_str()));
        Ok(with_headers(Response::from_data(page.body).with_status_code(page.status).boxed(), headers))
    }

    fn upload(&self, request: &mut Request, query: &str) -> ResponseBox {
        let field = |name| url::form_urlencoded::parse(query.as_bytes()).find(|it| it.0 == name).unwrap_or_default().1;
        let mut take = || {
            let purpose = FilePurpose::from_word(&field("for")).context("it is for nothing")?;
            let mut copy = tempfile::NamedTempFile::new_in(&self.folder)?;
            let length = io::copy(request.as_reader(), &mut copy)?;
            anyhow::ensure!(request.body_length() == usize::try_from(length).ok(), "it broke off");
            Ok(self.screens.file_picked(purpose, &path_text(copy.path())?, &field("name"), &self.clock.now()))
        };
        let reply = match take() {
            Ok(page) => json!({ "go": page.trim_start_matches('/') }),
            Err(_) => {
                json!({ "error": self.screens.wording(&self.clock.now()).say("script-upload-failed").to_string() })
            }
        };
        plain(200, &reply.to_string())
    }

    fn download(&self) -> Result<ResponseBox> {
        let file = self.screens.outgoing_file().context("no file is waiting")?;
        let disposition = format!("attachment; filename=\"{}\"", file.name);
        let headers =
            [("Content-Type", &*file.media_type), ("Content-Disposition", &disposition), ("Cache-Control", "no-store")];
        Ok(with_headers(Response::from_file(File::open(&file.path)?).boxed(), headers))
    }
}

fn plain(status: u16, text: &str) -> ResponseBox {
    let response = Response::from_string(text).with_status_code(status).boxed();
    with_headers(response, [("Cache-Control", "no-store"), ("X-Content-Type-Options", "nosniff")])
}

fn header<'a>(request: &'a Request, name: &'static str) -> Option<&'a str> {
    request.headers().iter().find(|it| it.field.equiv(name)).map(|it| it.value.as_str())
}

fn with_headers<'a>(response: ResponseBox, headers: impl IntoIterator<Item = (&'a str, &'a str)>) -> ResponseBox {
    headers.into_iter().flat_map(|(name, value)| Header::from_bytes(name, value)).fold(response, Response::with_header)
}

/// Opens `url` by way of a private file, since other users can read a browser's command line.
pub fn open_browser(url: &str, folder: &Path) -> Result<()> {
    let mut page = tempfile::NamedTempFile::new_in(folder)?;
    write!(
        page,
        r#"<!doctype html><meta http-equiv="refresh" content="0; url={url}"><a href="{url}">Open Thereabouts</a>"#
    )?;
    let path = std::path::absolute(folder.join("open.html"))?;
    page.persist(&path)?;
    let address = url::Url::from_file_path(&path).map_err(|()| anyhow!("the folder has no address"))?;
    Ok(webbrowser::open(address.as_str())?)
}
