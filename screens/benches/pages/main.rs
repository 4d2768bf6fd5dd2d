//! How long each page and each everyday call takes, on a small install and on a large one.
//!
//! `cargo bench -p thereabouts-screens [-- MAP_FILE]` lives in the middle of that map. If `BENCH_INSTALLS` names a
//! folder, the installs are kept in it, so that the command line can be timed on them too.

mod calls;
mod install;

use std::collections::{BTreeMap, VecDeque};
use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant as Moment};

use thereabouts_core::{Metres, Now, Point};
use thereabouts_maps::Atlas;
use thereabouts_screens::{Device, Host, HostAction, LocationAccess, PageRequest, Platform, Screens};
use thereabouts_wording::SystemLocale;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const RUNS: usize = 11;

struct Idle;

impl Host for Idle {
    fn perform(&self, _: HostAction) {}
}

/// This thread's time on a processor, which other work on the machine does not add to. Linux alone says.
fn processor_time() -> Duration {
    // The count is brought up to date when the thread gives way.
    std::thread::yield_now();
    let stats = std::fs::read_to_string("/proc/thread-self/schedstat").unwrap_or_default();
    Duration::from_nanos(stats.split(' ').next().and_then(|nanos| nanos.parse().ok()).unwrap_or_default())
}

/// The medians of some runs of `work`, by the clock and by processor time, as two columns.
fn medians<T>(mut work: impl FnMut() -> Result<T>) -> Result<String> {
    let mut times = [vec![], vec![]];
    for _ in 0..RUNS {
        let (worked, started) = (processor_time(), Moment::now());
        work()?;
        times[0].push(started.elapsed());
        times[1].push(processor_time() - worked);
    }
    let [taken, worked] = times.map(|mut times| times.select_nth_unstable(RUNS / 2).1.as_secs_f64() * 1e3);
    Ok(format!("{taken:>7.1} ms {worked:>7.1} ms"))
}

fn main() -> Result<()> {
    let temporary = tempfile::tempdir()?;
    let folder = std::env::var_os("BENCH_INSTALLS").map_or(temporary.path().into(), PathBuf::from);
    for (name, size) in &install::SIZES {
        println!("\n{size:?}\n     clock  processor");
        measure(&folder.join(name), size)?;
    }
    Ok(())
}

fn measure(folder: &Path, size: &install::Size) -> Result<()> {
    let now = Now { time: "2027-05-05T23:00:00Z".parse()?, zone: "UTC".parse()? };
    let atlas = Atlas::open(&folder.join("maps"))?;
    std::env::args().skip(1).filter(|it| !it.starts_with("--")).try_for_each(|file| atlas.add(file.as_ref(), "map"))?;
    let middle = atlas.files().first().map_or(Point { lat: 52.09, lon: 5.12 }, |file| file.bounds.middle());
    let agent = Arc::new(install::make(folder, size, middle, &now)?);
    let device = Device {
        platform: Platform::Android,
        location: LocationAccess::Always,
        notifications: true,
        runs_in_background: true,
        can_lock: true,
        locale: SystemLocale::default(),
        system: String::new(),
        blocks_alarms: false,
        saves_battery: false,
    };
    let screens = Screens::new(agent.clone(), &folder.to_string_lossy(), device, Arc::new(Idle))?;
    screens.serve(&PageRequest { path: "/".into(), form: None }, &now);
    // That page has started a search on the worker thread.
    std::thread::sleep(Duration::from_secs(3));
    pages(&screens, &now)?;
    calls::measure(&agent, folder, middle, &now)?;
    redraw(&screens, middle, &now);
    Ok(())
}

/// Times the first link that is found to each page.
fn pages(screens: &Screens, now: &Now) -> Result<()> {
    let mut times = BTreeMap::new();
    let mut open = VecDeque::from([String::new(), "welcome-start".into()]);
    while let Some(link) = open.pop_front() {
        let name = link.split('=').next().unwrap_or_default().to_owned();
        if times.contains_key(&name) || name.contains('.') {
            continue;
        }
        let request = PageRequest { path: format!("/{link}"), form: None };
        let html = String::from_utf8(screens.serve(&request, now).body)?;
        times.insert(name, medians(|| Ok(screens.serve(&request, now)))?);
        open.extend(html.split(" href=\"").skip(1).filter_map(|rest| rest.split('"').next()).map(str::to_owned));
    }
    times.iter().for_each(|(name, times)| println!("{times}  /{name}"));
    Ok(())
}

/// Times what the script asks for when a map that fills a phone's screen comes to rest. Each of the runs looks at
/// another spot, on a spiral around `middle`, so some of them have new tiles to read.
fn redraw(screens: &Screens, middle: Point, now: &Now) {
    println!("\n median   slowest  redrawing 390 x 844 pixels");
    for (page, zoom) in
        ["timeline", "places"].into_iter().flat_map(|page| [16, 14, 12, 9, 6, 2].map(|zoom| (page, zoom)))
    {
        let metres_a_pixel = 78_184.0 * middle.lat.to_radians().cos() / f64::from(1 << zoom);
        let mut times: [Duration; RUNS] = std::array::from_fn(|run| {
            let Point { lat, lon } = middle.travel(100.0 * run as f64, Metres(10.0 * run as f64 * metres_a_pixel));
            let view = format!("map-lat={lat}&map-lon={lon}&map-zoom={zoom}&map-width=390&map-height=844");
            let request = PageRequest { path: format!("/{page}?live=yes&map-only=yes&{view}"), form: None };
            let started = Moment::now();
            assert_eq!(screens.serve(&request, now).status, 200);
            started.elapsed()
        });
        times.sort();
        let [median, slowest] = [times[RUNS / 2], times[RUNS - 1]].map(|time| time.as_secs_f64() * 1e3);
        println!("{median:>4.1} ms  {slowest:>5.1} ms  /{page} at zoom {zoom}");
    }
}
