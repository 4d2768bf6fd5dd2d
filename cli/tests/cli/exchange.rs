//! Two installs with no relay between them.

use crate::*;

#[test]
fn ana_and_ben_pair_ask_and_answer_by_pasting_what_is_printed() {
    let ben = Install::lived_in();
    let ana = Install::new();
    ben.run("rule add share Family");
    let invitation = ben.run("pair invite Ana");
    says(&invitation, "█");
    let link = invitation.lines().find(|line| line.starts_with("thereabouts://")).unwrap();
    let welcome = ben.pipe("receive", ana.run(&format!("pair join Ben {link}")));
    let code = ben.json("pair list")[0]["code"].as_str().unwrap().to_owned();
    says(&ana.pipe("receive", welcome), &code);
    says(&ben.fails("pair confirm Ana --code 1234", ""), "not this pairing’s code");
    let confirmed = ben.run(&format!("pair confirm Ana --code {}", code.replace(' ', "")));
    says(&confirmed, "Share my exact location with Family");
    says(&ana.pipe("receive", confirmed), "compare the code");
    ben.pipe("receive", ana.run("pair confirm Ben"));

    let answer = ben.pipe("receive", ana.run("where Ben"));
    says(&ana.pipe("receive", answer.clone()), "Ben was at 52.09070, 5.12140 (within 10 m)");
    says(&ana.fails("receive", &answer), "has been read before");
    ben.run("pause");
    assert!(!ben.pipe("receive", ana.run("where Ben")).contains("tb1."));
    says(&ana.run("where Ben --last"), "No answer yet");
}

#[test]
fn a_call_for_help_is_printed_for_every_helper_and_names_the_one_who_is_not_paired() {
    let ben = Install::lived_in();
    let helpers = ["Ana", "Dan"].map(|name| {
        let helper = Install::new();
        let link = ben.json(&format!("pair invite {name}"))["link"].as_str().unwrap().to_owned();
        helper.pipe("receive", ben.pipe("receive", helper.run(&format!("pair join Ben {link}"))));
        helper.pipe("receive", ben.run(&format!("pair confirm {name}")));
        ben.pipe("receive", helper.run("pair confirm Ben"));
        helper
    });
    ben.run("contact add Eve");
    ben.run("contact number Eve 0660-987");
    let printed = ben.run("sos Eve Ana Dan");
    says(&printed, "Eve: NOT REACHED");
    says(&printed, "Eve: 0660987");
    for helper in helpers {
        says(&helper.pipe("receive", printed.clone()), "Ben CALLED FOR HELP");
    }
    says(&ben.run("status"), "Ana for help: NOT REACHED unless you have passed the message on");
}

#[test]
fn a_renewal_goes_by_pasting_and_is_on_record() {
    let (ben, ana) = (Install::lived_in(), Install::new());
    ben.run("rule add share Family");
    let link = ben.json("pair invite Ana")["link"].as_str().unwrap().to_owned();
    ana.pipe("receive", ben.pipe("receive", ana.run(&format!("pair join Ben {link}"))));
    ana.pipe("receive", ben.run("pair confirm Ana"));
    ben.pipe("receive", ana.run("pair confirm Ben"));

    let welcome = ben.pipe("receive", ana.pipe("receive", ben.run("pair renew")));
    says(&ana.pipe("receive", welcome), "new keys; compare the code");
    ana.pipe("receive", ben.run("pair confirm Ana"));
    ben.pipe("receive", ana.run("pair confirm Ben"));
    says(&ana.pipe("receive", ben.pipe("receive", ana.run("where Ben"))), "Ben was at");
    says(&ben.run("safety"), "Confirmed a new code with Ana");

    ben.run("safety --stop-everything");
    assert!(!ben.pipe("receive", ana.run("where Ben")).contains("tb1."));
}
