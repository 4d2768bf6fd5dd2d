//! A disk on which every write fails, however much room is given back.

use crate::*;

/// SQLite says that the disk is full when a table has run out of ids, so each write is made to add a row to such a table.
pub fn break_disk(phone: &Phone) {
    let mut script = format!(
        "CREATE TABLE no_room (id INTEGER PRIMARY KEY AUTOINCREMENT); INSERT INTO no_room VALUES ({});",
        i64::MAX
    );
    for table in names(phone, "type = 'table' AND name NOT LIKE 'sqlite%' AND sql NOT LIKE 'CREATE VIRTUAL%'") {
        for write in ["INSERT", "UPDATE", "DELETE"] {
            script += &format!(
                "CREATE TRIGGER no_room_{write}_{table} BEFORE {write} ON {table}
                 BEGIN INSERT INTO no_room VALUES (NULL); END;"
            );
        }
    }
    database(phone).execute_batch(&format!("BEGIN; {script} COMMIT")).unwrap();
}

pub fn mend_disk(phone: &Phone) {
    let triggers = names(phone, "type = 'trigger' AND name LIKE 'no_room%'");
    let script: String = triggers.iter().map(|name| format!("DROP TRIGGER {name};")).collect();
    database(phone).execute_batch(&format!("BEGIN; {script} DROP TABLE no_room; COMMIT")).unwrap();
}

pub fn database(phone: &Phone) -> rusqlite::Connection {
    rusqlite::Connection::open(phone.database()).unwrap()
}

fn names(phone: &Phone, condition: &str) -> Vec<String> {
    let database = database(phone);
    let mut query = database.prepare(&format!("SELECT name FROM sqlite_schema WHERE {condition}")).unwrap();
    query.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}
