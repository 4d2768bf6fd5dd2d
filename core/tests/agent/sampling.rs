//! The sensor plan.

use thereabouts_core::track::{Battery, Pace, Sampling};

use crate::*;

fn plan(phone: &Phone, battery: Battery) -> Sampling {
    phone.sampling(battery, &phone.now()).unwrap()
}

#[test]
fn sampling_slows_with_a_stay_and_with_a_low_battery() {
    let ben = Phone::new();
    assert!(plan(&ben, Battery::Fine).gps && !plan(&ben, Battery::Low).gps);
    ben.stay(HOME, minutes(10));
    let at_first = plan(&ben, Battery::Fine).interval;
    ben.stay(HOME, hours(5));
    assert!(at_first < plan(&ben, Battery::Fine).interval);
    assert!(plan(&ben, Battery::Fine).interval < plan(&ben, Battery::Low).interval);
}

#[test]
fn a_resting_phone_waits_behind_a_fence_and_stays_awake_only_if_asked_and_charged() {
    let ben = Phone::new();
    assert_eq!(plan(&ben, Battery::Fine).fence, None);
    ben.stay(HOME, hours(1));
    let resting = plan(&ben, Battery::Fine);
    assert_eq!((resting.fence, resting.stays_awake), (Some(Circle { point: HOME, radius: Metres(150.0) }), false));
    ben.wait(minutes(1));
    ben.see(north(HOME, 300.0), 450.0);
    assert!(
        plan(&ben, Battery::Fine).fence.is_some_and(|it| it.point.is_within(Metres(1.0), HOME) && it.radius.0 == 150.0)
    );
    ben.set(|it| it.answer_at_once = true);
    assert_eq!([Battery::Fine, Battery::Low].map(|it| plan(&ben, it).stays_awake), [true, false]);
    ben.set(|it| it.logging = false);
    let off = plan(&ben, Battery::Fine);
    assert_eq!((off.pace, off.fence, off.stays_awake), (Pace::Off, None, false));
}

#[test]
fn a_trip_never_gives_up_on_the_satellites_and_its_goal_is_watched() {
    let (ben, _, _) = ben_and_ana();
    ben.stay(OFFICE, hours(1));
    assert!(plan(&ben, Battery::Fine).give_up_after.is_some());
    ben.mail()
        .start_trip(&["Ana".into()], ben.time() + hours(1), Some("Home".into()), &ben.now(), None, Lifted::default())
        .unwrap();
    let live = plan(&ben, Battery::Low);
    assert_eq!((live.pace, live.give_up_after, live.circles.len()), (Pace::Continuous, None, 1));
}

#[test]
fn of_many_circles_the_nearest_are_watched() {
    let (ben, _, _) = ben_and_ana();
    let places: Vec<Place> = (1..=25)
        .rev()
        .map(|nth| Place::new(format!("Stop {nth}"), None, north(HOME, 500.0 * f64::from(nth))))
        .collect();
    places.iter().for_each(|place| _ = ben.change(Change::SetPlace { place: place.clone() }));
    let names: Vec<String> = places.iter().map(|place| place.name.clone()).collect();
    ben.contacts().tell_arrivals("Ana", &names, &ben.now()).unwrap();
    ben.stay(HOME, hours(1));
    let watched: Vec<Point> = plan(&ben, Battery::Fine).circles.iter().map(|circle| circle.point).collect();
    assert_eq!(watched, places[6..].iter().map(Place::point).collect::<Vec<_>>());
}
