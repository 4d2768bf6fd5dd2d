//! One HTTP request and its reply, within limits of size and time. The pages' server, tiny_http, can set none.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant as Moment};

use ureq_proto::http::{Request, StatusCode};
use ureq_proto::server::state::RecvRequest;
use ureq_proto::server::{RecvRequestResult, Reply};

use super::refusal::Refusal;

/// The request line and all headers. The apps send under 1 kB, and a proxy adds a little.
const LONGEST_HEAD: usize = 16 << 10;
/// Overland's largest batch, of 1,000 fixes, is about 600 kB.
const LONGEST_BODY: usize = 2 << 20;
/// The head comes before the secret is checked, so this is how long a stranger may take over it.
const TIME_FOR_HEAD: Duration = Duration::from_secs(10);
const TIME_FOR_BODY: Duration = Duration::from_secs(120);
const TIME_FOR_REPLY: Duration = Duration::from_secs(5);

pub struct Connection {
    stream: TcpStream,
    deadline: Moment,
    /// What has been received and not parsed yet.
    input: Vec<u8>,
}

/// The body that follows a head. It is read only for a sender who has shown the secret.
pub struct UnreadBody(Reply<RecvRequest>);

impl Connection {
    pub fn new(stream: TcpStream) -> Self {
        Self { stream, deadline: Moment::now() + TIME_FOR_HEAD, input: vec![] }
    }

    /// Waits for the first bytes. Gives false for a connection that sends none, such as a proxy's health check.
    pub fn has_request(&mut self) -> bool {
        self.receive().is_ok()
    }

    pub fn read_head(&mut self) -> Result<(Request<()>, UnreadBody), Refusal> {
        let mut parser = Reply::new()?;
        loop {
            if let (used, Some(head)) = parser.try_request(&self.input)? {
                self.input.drain(..used);
                return Ok((head, UnreadBody(parser)));
            }
            self.receive()?;
        }
    }

    pub fn read_body(&mut self, UnreadBody(parser): UnreadBody) -> Result<Vec<u8>, Refusal> {
        self.deadline = Moment::now() + TIME_FOR_BODY;
        let mut output = [0; LONGEST_HEAD];
        let mut parser = match parser.proceed() {
            Some(RecvRequestResult::RecvBody(parser)) => parser,
            Some(RecvRequestResult::Send100(parser)) => {
                let (length, parser) = parser.accept(&mut output)?;
                self.stream.write_all(&output[..length]).map_err(|_| Refusal::BrokeOff)?;
                parser
            }
            _ => return Ok(vec![]),
        };
        if parser.remaining().is_some_and(|declared| declared > LONGEST_BODY as u64) {
            return Err(Refusal::TooLong);
        }
        let mut body = vec![];
        while !parser.is_ended() {
            let (used, length) = parser.read(&self.input, &mut output)?;
            self.input.drain(..used);
            body.extend(&output[..length]);
            if body.len() > LONGEST_BODY {
                return Err(Refusal::TooLong);
            }
            if used == 0 && !parser.is_ended() {
                self.receive()?;
            }
        }
        Ok(body)
    }

    /// Sends the reply and closes the connection.
    pub fn reply(mut self, status: u16, json: &str) -> io::Result<()> {
        let status = StatusCode::from_u16(status).map_err(io::Error::other)?;
        let mut head = format!("HTTP/1.1 {status}\r\nConnection: close\r\nCache-Control: no-store\r\n");
        if !json.is_empty() {
            head += "Content-Type: application/json\r\n";
        }
        if status == StatusCode::UNAUTHORIZED {
            head += "WWW-Authenticate: Basic realm=\"thereabouts\"\r\n";
        }
        self.deadline = Moment::now() + TIME_FOR_REPLY;
        self.stream.write_all(format!("{head}Content-Length: {}\r\n\r\n{json}", json.len()).as_bytes())?;
        self.stream.shutdown(Shutdown::Write)?;
        // Closing with unread input resets the connection, and the sender would lose the reply.
        while self.read(&mut [0; LONGEST_HEAD])? > 0 {}
        Ok(())
    }

    /// Adds to the input, which never grows beyond the longest head.
    fn receive(&mut self) -> Result<(), Refusal> {
        let mut buffer = [0; LONGEST_HEAD];
        let room = &mut buffer[self.input.len()..];
        if room.is_empty() {
            return Err(Refusal::HeadTooLong);
        }
        let length = self.read(room).ok().filter(|&length| length > 0).ok_or(Refusal::BrokeOff)?;
        self.input.extend(&room[..length]);
        Ok(())
    }

    /// The deadline is for all reads together, so sending one byte at a time does not extend it.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // Once the deadline has passed this fails, since a timeout of zero is refused.
        self.stream.set_read_timeout(Some(self.deadline.saturating_duration_since(Moment::now())))?;
        self.stream.read(buffer)
    }
}
