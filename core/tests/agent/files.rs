//! A file that cannot be used is refused by name and left as it is.

use std::fs;

use tempfile::TempDir;

use crate::*;

/// The bytes of a closed database with some days in it.
fn sound_file() -> Vec<u8> {
    let ben = Phone::with_rules(&[SHARE_WITH_FAMILY]);
    ben.live(3);
    fs::read(ben.restart().database()).unwrap()
}

/// Opens `content` as an install and reads all of it. It must be unchanged afterwards.
fn open(content: &[u8], key: Option<Vec<u8>>) -> (Result<()>, TempDir) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("thereabouts.db");
    fs::write(&path, content).unwrap();
    let opened = Agent::new(folder.path().to_str().unwrap(), key).and_then(|agent| agent.history().check_integrity());
    assert!(fs::read(path).unwrap() == content);
    (opened, folder)
}

#[test]
fn a_damaged_file_is_left_as_it_is_and_can_be_set_aside() {
    let sound = sound_file();
    assert_eq!(open(&sound, None).0, Ok(()));
    let overwritten = |range: std::ops::Range<usize>| {
        let mut file = sound.clone();
        file[range].fill(0x5a);
        file
    };
    let cut_short = [0, 1, 10_000].map(|length| sound[..length].to_vec());
    for file in [0..16, 100..4096, 8192..sound.len()].map(overwritten).into_iter().chain(cut_short) {
        let (opened, folder) = open(&file, None);
        assert_eq!(opened, Err(AgentError::Damaged));
        set_aside(folder.path().to_str().unwrap()).unwrap();
        let ben = Phone::in_folder(folder);
        assert!(
            ben.history().is_empty().unwrap() && fs::read(ben.path_of("set-aside/1/thereabouts.db")).unwrap() == file
        );
    }
}

#[test]
fn a_newer_schema_and_another_apps_database_are_not_touched() {
    // The last bytes of `user_version` and `application_id` in SQLite's header.
    for (at, error) in [(63, AgentError::TooNew), (71, AgentError::Damaged)] {
        let mut file = sound_file();
        file[at] += 100;
        assert_eq!(open(&file, None).0, Err(error));
    }
}

#[cfg(unix)]
#[test]
fn only_ben_can_read_his_files() {
    use std::os::unix::fs::PermissionsExt;
    let parent = TempDir::new().unwrap();
    let now = phone::start();
    let folder = parent.path().join("install");
    let agent = Agent::new(folder.to_str().unwrap(), None).unwrap();
    agent
        .history()
        .export_history(folder.join("out").to_str().unwrap(), formats::ExportFormat::Csv, &task(), None, None)
        .unwrap();
    agent.record(vec![fix(now.time, HOME, 10.0)], &now).unwrap();
    for name in ["", "thereabouts.db", "thereabouts.db-wal", "out"] {
        assert_eq!(fs::metadata(folder.join(name)).unwrap().permissions().mode() & 0o077, 0, "{name}");
    }
}

/// Another crate of the workspace may turn SQLCipher on, so this holds with it and without.
#[test]
fn a_key_is_never_ignored() {
    let folder = TempDir::new().unwrap();
    let now = phone::start();
    match Agent::new(folder.path().to_str().unwrap(), Some(vec![7; 32])) {
        Ok(agent) => assert_eq!(agent.record(vec![fix(now.time, HOME, 10.0)], &now), Ok(1)),
        Err(error) => assert!(error.to_string().contains("no SQLCipher")),
    }
    let mut files = fs::read_dir(folder.path()).unwrap().map(|entry| fs::read(entry.unwrap().path()).unwrap());
    assert!(!files.any(|file| file.starts_with(b"SQLite")));
}

#[cfg(feature = "sqlcipher")]
mod encrypted {
    use super::*;

    fn locked(key: u8) -> Phone {
        let mut phone = Phone::new();
        phone.folder = TempDir::new().unwrap();
        phone.agent = Agent::new(&phone.path_of(""), Some(vec![key; 32])).unwrap().into();
        phone
    }

    #[test]
    fn a_wrong_key_or_none_opens_nothing_and_changes_nothing() {
        let mut ben = locked(1);
        ben.set_rules(&[]);
        ben.stay(HOME, hours(1));
        assert!(!ben.has_trace_of(HOME) && !ben.file_holds(b"Family"));
        ben.agent = Phone::new().agent;
        let file = fs::read(ben.database()).unwrap();
        assert_eq!(open(&file, Some(vec![2; 32])).0, Err(AgentError::WrongKey));
        assert_eq!(open(&file, None).0, Err(AgentError::Damaged));
        assert_eq!(open(&file, Some(vec![1; 32])).0, Ok(()));
        assert_eq!(open(&sound_file(), Some(vec![1; 32])).0, Err(AgentError::WrongKey));
    }

    #[test]
    fn a_backup_moves_to_a_phone_with_another_key_which_can_then_forget() {
        let old = locked(1);
        let new = locked(2);
        let span = old.stay(HOME, hours(1));
        old.history().back_up(&old.path_of("backup"), PASSPHRASE.into(), &task(), None).unwrap();
        new.wait(hours(2));
        new.restore_from(&old.path_of("backup"), false).unwrap();
        assert!(new.stays() == old.stays() && !new.has_trace_of(HOME));
        new.history().erase(&Erasure::Time { span }, &new.now()).unwrap();
        assert_eq!((new.stays(), new.history().check_integrity()), (vec![], Ok(())));
    }
}
