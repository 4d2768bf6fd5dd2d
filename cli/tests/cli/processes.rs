//! Processes that run at once, and ones that cannot write.

use std::process::{Command, Output};
use std::thread;

use crate::*;

#[test]
fn six_processes_make_one_install_at_once_and_none_loses_its_change() {
    let ben = Install::new();
    let record = |nth| {
        let mut command = assert_cmd::Command::from_std(ben.command("record"));
        command.write_stdin(json!({ "lat": nth, "lon": 5 }).to_string());
        thread::spawn(move || _ = command.assert().success())
    };
    (0..6).map(record).collect::<Vec<_>>().into_iter().for_each(|process| process.join().unwrap());
    assert_eq!(ben.json("export all.csv"), json!({ "fixes": 6 }));
}

/// Runs a command that may write no further into any file than `blocks`, which needs no root, as a small disk would.
fn on_a_full_disk(ben: &Install, blocks: u32, words: &str) -> Output {
    let inner = ben.command(words);
    let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" \"$@\"");
    let mut shell = Command::new("sh");
    shell.current_dir(ben.folder.path()).args(["-c", &script]).arg(inner.get_program()).args(inner.get_args());
    shell.output().unwrap()
}

#[test]
fn on_a_full_disk_nothing_is_answered_or_lost_and_a_pause_holds() {
    for is_open_elsewhere in [false, true] {
        let ben = Install::lived_in();
        ben.run("rule add share Family");
        let stints = ben.json("stints");
        let _listener = is_open_elsewhere.then(|| ben.agent());
        let refused = on_a_full_disk(&ben, 0, "request Ana");
        assert_eq!((refused.status.code(), refused.stdout.len()), (Some(1), 0));
        says(&String::from_utf8(on_a_full_disk(&ben, 0, "pause").stdout).unwrap(), "paused until you resume");
        assert_eq!(ben.json("request Ana")[0]["cause"]["kind"], "paused");
        assert_eq!((ben.json("stints"), ben.json("log").as_array().unwrap().len()), (stints, 1));
    }
}

#[test]
fn an_import_that_fills_the_disk_counts_for_nothing_and_can_be_made_again() {
    let ben = Install::lived_in();
    let rows: String = (0..60_000).map(|nth| format!("{},52.0907,5.1214\n", 1_600_000_000 + 60 * nth)).collect();
    ben.write("long.csv", &format!("time,lat,lon\n{rows}"));
    let stints = ben.json("stints");
    assert_eq!(on_a_full_disk(&ben, 1000, "import long.csv").status.code(), Some(1));
    assert_eq!(ben.json("stints"), stints);
    assert_eq!(ben.json("import long.csv")["fixes"], 60_000);
}
