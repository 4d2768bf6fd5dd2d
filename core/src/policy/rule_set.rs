//! Sets of a policy's rules, by their positions in its list.

/// One bit for each rule. The first rule has the highest bit, so that sets sort by their earliest rules.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct RuleSet(Vec<u64>);

const FIRST: u64 = 1 << 63;

impl RuleSet {
    /// The rules at `positions`, in a policy that has `count` of them.
    pub fn of(count: usize, positions: impl IntoIterator<Item = usize>) -> Self {
        let mut words = vec![0; count.div_ceil(64)];
        positions.into_iter().for_each(|at| words[at / 64] |= FIRST >> (at % 64));
        Self(words)
    }

    pub fn contains(&self, at: usize) -> bool {
        self.0[at / 64] & FIRST >> (at % 64) != 0
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).any(|(own, other)| own & other != 0)
    }

    pub fn and(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(own, other)| own & other).collect())
    }

    pub fn add_all(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own |= other);
    }

    /// The positions, in order.
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.0.iter().enumerate().flat_map(|(nth, &word)| {
            let mut left = word;
            std::iter::from_fn(move || {
                let bit = (left != 0).then(|| left.leading_zeros())?;
                left &= !(FIRST >> bit);
                Some(64 * nth + bit as usize)
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_reaches_across_words() {
        let [these, those] = [[0, 63, 64, 129], [1, 63, 65, 129]].map(|positions| RuleSet::of(130, positions));
        assert_eq!(Vec::from_iter(these.and(&those).iter()), [63, 129]);
        assert!(these.contains(64) && !these.contains(65) && these > those);
    }
}
