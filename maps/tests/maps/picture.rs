//! Reads a drawing back, and checks on the way that a strict page could hold it.

use std::collections::HashMap;

use thereabouts_maps::{Atlas, STYLE, Scene};

const ELEMENTS: &str = "svg g path rect circle text";
const ATTRIBUTES: &str = "class viewBox width height preserveAspectRatio role aria-label transform stroke-width d \
                          x y cx cy r rx font-size";

/// Classes that need no rule of their own.
const UNSTYLED: [&str; 3] = ["map-marks", "map-street-name", "map-poi-name"];

pub struct Element {
    attributes: HashMap<String, String>,
    pub text: String,
}

pub struct Picture {
    elements: Vec<Element>,
    pub has_tiles: bool,
    pub bytes: usize,
}

impl Picture {
    pub fn of(atlas: &Atlas, scene: &Scene) -> Self {
        let drawing = atlas.draw(scene);
        assert_eq!(drawing.has_tiles, drawing.attribution.is_some());
        let document = roxmltree::Document::parse(&drawing.svg).unwrap();
        let elements = document.descendants().filter(|node| node.is_element()).map(Element::read).collect();
        Self { elements, has_tiles: drawing.has_tiles, bytes: drawing.svg.len() }
    }

    pub fn all(&self, class: &str) -> Vec<&Element> {
        self.elements.iter().filter(|element| element.get("class") == class).collect()
    }

    pub fn one(&self, class: &str) -> &Element {
        let all = self.all(class);
        assert_eq!(all.len(), 1, "{class}");
        all[0]
    }

    pub fn texts(&self) -> Vec<&str> {
        self.elements.iter().map(|element| element.text.as_str()).filter(|text| !text.is_empty()).collect()
    }

    /// The scale bar's text and its length in pixels.
    pub fn scale(&self) -> (&str, f64) {
        let [.., bar, text] = &self.elements[..] else { unreachable!() };
        (&text.text, numbers(bar.get("d"))[3])
    }
}

impl Element {
    fn read(node: roxmltree::Node) -> Self {
        assert!(ELEMENTS.split(' ').any(|name| name == node.tag_name().name()), "{node:?}");
        for attribute in node.attributes() {
            let name = attribute.name();
            let value = attribute.value();
            assert!(ATTRIBUTES.split(' ').any(|allowed| allowed == name), "{name}");
            assert!(name == "aria-label" || !(value.contains("NaN") || value.contains("inf")), "{node:?}");
            assert!(name != "class" || UNSTYLED.contains(&value) || STYLE.contains(&format!(".{value}")), "{value}");
        }
        let attributes = node.attributes().map(|each| (each.name().into(), each.value().into())).collect();
        Self { attributes, text: node.text().unwrap_or_default().into() }
    }

    pub fn get(&self, name: &str) -> &str {
        self.attributes.get(name).map_or("", String::as_str)
    }

    /// Where it was moved to.
    pub fn at(&self) -> (f64, f64) {
        let numbers = numbers(self.get("transform"));
        (numbers[0], numbers[1])
    }

    /// The vertices of a path of one line or ring, in pixels.
    pub fn vertices(&self) -> Vec<(f64, f64)> {
        assert_eq!(self.get("d").matches('m').count(), 1);
        let mut pen = (0.0, 0.0);
        let step = |step: &[f64]| {
            pen = (pen.0 + step[0] / 4.0, pen.1 + step[1] / 4.0);
            pen
        };
        numbers(self.get("d")).chunks(2).map(step).collect()
    }
}

fn numbers(text: &str) -> Vec<f64> {
    let spaced = text.replace('-', " -");
    spaced.split(|sign: char| !sign.is_ascii_digit() && !"-.".contains(sign)).flat_map(str::parse).collect()
}
