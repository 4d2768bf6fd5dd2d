//! What OpenStreetMap's words for points of interest say about a place.

use std::collections::HashMap;
use std::sync::LazyLock;

use thereabouts_core::policy::Kind;

const KINDS: [(Kind, &str); 7] = [
    (
        Kind::Health,
        "hospital clinic doctors doctor dentist pharmacy healthcare nursing_home hospice physiotherapist \
         psychotherapist rehabilitation blood_donation",
    ),
    (Kind::School, "school college university kindergarten childcare language_school music_school driving_school"),
    (Kind::Food, "restaurant cafe fast_food food_court bar pub biergarten beer ice_cream"),
    (Kind::Residence, "dormitory apartments"),
    (Kind::Work, "office company coworking coworking_space"),
    (
        Kind::Leisure,
        "park garden playground dog_park beach pitch sports_centre sports_hall fitness_centre stadium \
         swimming swimming_pool water_park ice_rink golf golf_course bowling_alley marina cinema theatre \
         arts_centre museum library zoo aquarium theme_park attraction casino nightclub community_centre",
    ),
    (
        Kind::Shop,
        "shop supermarket grocery convenience greengrocer bakery butcher deli confectionery alcohol \
         alcohol_shop beverages marketplace mall department_store kiosk newsagent chemist clothes \
         clothing_store shoes jewelry watches gift books stationery toys sports florist pet electronics \
         mobile_phone computer furniture hardware doityourself garden_centre bicycle car motorcycle fuel \
         hairdresser beauty cosmetics perfumery optician laundry dry_cleaning travel_agency",
    ),
];

/// Things that have names, but where nobody would say that they had been.
const STREET_FURNITURE: &str = "artwork atm bench bicycle_parking bicycle_rental bollard bus_stop cannon charging_station clock \
     drinking_water entrance fountain gate information lift_gate memorial motorcycle_parking \
     parcel_locker parking parking_entrance post_box recycling shelter subway_entrance taxi telephone \
     toilets tram_stop tree vending_machine waste_basket";

/// Points of interest that people use for orientation, and that are therefore labelled on the map.
const LANDMARKS: &str = "aerodrome castle cemetery college hospital library mall marina museum park school stadium station \
     supermarket theatre townhall university zoo";

/// What one word says.
#[derive(Clone, Copy, Default)]
pub(super) struct Meaning {
    pub kind: Option<Kind>,
    pub landmark: bool,
    pub street_furniture: bool,
}

pub(super) fn meaning(word: &str) -> Meaning {
    // A hash map is worth building, because one tile of a city centre has thousands of points.
    static INDEX: LazyLock<HashMap<&str, Meaning>> = LazyLock::new(|| {
        let mut index = HashMap::<_, Meaning>::new();
        for (kind, words) in KINDS {
            words.split(' ').for_each(|word| index.entry(word).or_default().kind = Some(kind));
        }
        LANDMARKS.split(' ').for_each(|word| index.entry(word).or_default().landmark = true);
        STREET_FURNITURE.split(' ').for_each(|word| index.entry(word).or_default().street_furniture = true);
        index
    });
    INDEX.get(word).copied().unwrap_or_default()
}
