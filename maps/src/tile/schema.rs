//! What the layers and tags of the Protomaps and OpenMapTiles schemas mean for our maps.
//!
//! Where the two use the same word they mean the same thing, so one table serves both.

use thereabouts_core::policy::Kind;

use super::kinds;
use super::mvt::{Feature, Form};

/// What a shape is to us.
#[derive(Clone, Copy)]
pub(crate) enum Role {
    /// An area or a line that is painted.
    Painted(Class),
    /// A line that only carries the name of a street or river.
    Named(Class),
    /// The middle of a country or town: 0 is a country, 1 a city, and so on down to 4, a neighbourhood.
    Settlement(u8),
    /// The middle of a lake, bay or sea.
    Waters,
    /// A point of interest. Landmarks are also named on the map.
    Poi { kind: Option<Kind>, landmark: bool },
}

/// The kinds of paint, from the bottom up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Class {
    Urban,
    Grounds,
    Sand,
    Park,
    Wood,
    Water,
    Stream,
    River,
    Pier,
    Building,
    Border,
    Footway,
    Service,
    Street,
    Rail,
    Main,
    Motorway,
}

/// OpenMapTiles, Protomaps 4 and Protomaps 3, in that order.
const KIND: &[&str] = &["class", "kind", "pmap:kind"];
const DETAIL: &[&str] = &["subclass", "kind_detail", "pmap:kind_detail"];

const NAME: &[&str] = &["name", "name:latin"];

#[derive(Clone, Copy)]
enum Layer {
    Land,
    Water,
    Buildings,
    Borders,
    Roads,
    RoadNames,
    Places,
    Pois,
}

fn layer(name: &str) -> Option<Layer> {
    Some(match name {
        "landcover" | "landuse" | "natural" | "aeroway" => Layer::Land,
        "water" | "waterway" | "water_name" | "physical_line" | "physical_point" => Layer::Water,
        "building" | "buildings" => Layer::Buildings,
        "boundary" | "boundaries" => Layer::Borders,
        "transportation" | "roads" | "transit" => Layer::Roads,
        "transportation_name" => Layer::RoadNames,
        "place" | "places" => Layer::Places,
        "poi" | "pois" => Layer::Pois,
        _ => return None,
    })
}

pub(super) fn is_used(name: &str) -> bool {
    layer(name).is_some()
}

pub(super) fn has_names(name: &str) -> bool {
    matches!(layer(name), Some(Layer::Roads | Layer::RoadNames | Layer::Places | Layer::Pois))
}

pub(super) fn has_health(name: &str) -> bool {
    matches!(layer(name), Some(Layer::Land | Layer::Pois))
}

/// The role and name of a place of treatment or of its grounds. Pharmacies are left out, since so many shops and
/// restaurants are next door to one.
pub(super) fn read_health<'a>(feature: &Feature<'a>) -> Option<(Role, &'a str)> {
    let words = [feature.text(&["subclass"]), feature.text(KIND)];
    if words.contains(&"pharmacy") || words.iter().all(|word| kinds::meaning(word).kind != Some(Kind::Health)) {
        return None;
    }
    match feature.form {
        Form::Point => Some((Role::Poi { kind: Some(Kind::Health), landmark: false }, feature.text(NAME).trim())),
        Form::Area => Some((Role::Painted(Class::Grounds), "")),
        Form::Line | Form::Unknown => None,
    }
}

/// A feature's role and name, or `None` if it is of no use.
pub(super) fn read<'a>(feature: &Feature<'a>) -> Option<(Role, &'a str)> {
    let kind = feature.text(KIND);
    let detail = feature.text(DETAIL);
    let name = || feature.text(NAME).trim();
    let area = |class| Some((Role::Painted(class), ""));
    let role = match (layer(feature.layer())?, feature.form) {
        (Layer::Land, Form::Area) => return area(land(kind)?),
        (Layer::Water, Form::Area) if kind != "swimming_pool" => return area(Class::Water),
        (Layer::Buildings, Form::Area) if kind != "building_part" => return area(Class::Building),
        (Layer::Roads, Form::Area) if kind == "pier" => return area(Class::Pier),
        (Layer::Water, Form::Line) if !is_tunnel(feature) => Role::Painted(waterway(kind)?),
        (Layer::Borders, Form::Line) if is_border(feature, kind) => Role::Painted(Class::Border),
        (Layer::Roads, Form::Line) => Role::Painted(road(kind, detail).filter(|&class| shows(class, feature))?),
        (Layer::RoadNames, Form::Line) => Role::Named(road(kind, detail)?),
        (Layer::Water, Form::Point) if matches!(kind, "ocean" | "sea" | "bay" | "lake") => Role::Waters,
        (Layer::Places, Form::Point) => Role::Settlement(settlement(detail).or_else(|| settlement(kind))?),
        (Layer::Pois, Form::Point) if !name().is_empty() => poi(feature, kind)?,
        _ => return None,
    };
    Some((role, name())).filter(|(role, name)| matches!(role, Role::Painted(_)) || !name.is_empty())
}

fn land(kind: &str) -> Option<Class> {
    Some(match kind {
        "park" | "garden" | "grass" | "meadow" | "village_green" | "recreation_ground" | "golf_course" | "pitch"
        | "playground" | "dog_park" | "cemetery" | "allotments" | "zoo" | "wetland" => Class::Park,
        "wood" | "forest" | "scrub" => Class::Wood,
        "urban_area" => Class::Urban,
        "sand" | "beach" => Class::Sand,
        "school" | "college" | "university" | "hospital" | "stadium" | "aerodrome" => Class::Grounds,
        "pier" => Class::Pier,
        _ => return None,
    })
}

fn waterway(kind: &str) -> Option<Class> {
    match kind {
        "river" | "canal" => Some(Class::River),
        "stream" => Some(Class::Stream),
        _ => None,
    }
}

fn road(kind: &str, detail: &str) -> Option<Class> {
    Some(match (kind, detail) {
        (_, "sidewalk" | "crossing" | "corridor" | "platform" | "abandoned" | "disused" | "razed") => return None,
        ("motorway" | "trunk" | "highway", _) => Class::Motorway,
        ("primary" | "secondary" | "tertiary" | "major_road" | "medium_road", _) => Class::Main,
        ("service", _) | (_, "service") => Class::Service,
        ("minor" | "minor_road" | "busway", _) | (_, "living_street" | "pedestrian") => Class::Street,
        ("path" | "track", _) => Class::Footway,
        ("rail" | "transit", _) => Class::Rail,
        _ => return None,
    })
}

/// Whether a road or railway is drawn. Large roads are drawn through their tunnels, since they would otherwise seem to
/// end. Other tunnels and railway sidings are left out.
fn shows(class: Class, feature: &Feature) -> bool {
    class >= Class::Main || !is_tunnel(feature) && (class != Class::Rail || feature.text(&["service"]).is_empty())
}

fn is_tunnel(feature: &Feature) -> bool {
    feature.is("is_tunnel") || !matches!(feature.text(&["brunnel", "tunnel"]), "" | "no" | "bridge" | "ford")
}

fn is_border(feature: &Feature, kind: &str) -> bool {
    // OpenMapTiles names the countries on either side of a national border, and of no other.
    kind == "country" || !feature.text(&["adm0_l", "adm0_r"]).is_empty() && !feature.is("maritime")
}

fn settlement(kind: &str) -> Option<u8> {
    Some(match kind {
        "country" => 0,
        "city" => 1,
        "town" => 2,
        "village" | "locality" | "suburb" | "macrohood" => 3,
        "hamlet" | "quarter" | "neighbourhood" => 4,
        _ => return None,
    })
}

fn poi(feature: &Feature, class: &str) -> Option<Role> {
    // Protomaps' detail is a cuisine or a sport, which says nothing of the kind, so only OpenMapTiles' is read.
    let [narrow, broad] = [feature.text(&["subclass"]), class].map(kinds::meaning);
    let role = Role::Poi { kind: narrow.kind.or(broad.kind), landmark: narrow.landmark || broad.landmark };
    (!narrow.street_furniture && !broad.street_furniture).then_some(role)
}
