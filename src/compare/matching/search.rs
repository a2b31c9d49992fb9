//! Finds one sequence in another in linear time, as Knuth, Morris and Pratt do.

/// Takes the items of the longer sequence one by one.
pub struct Search<'a, T, F> {
    wanted: &'a [T],
    /// Says whether an item fits the wanted one at an index. It has to be an equivalence.
    fits: F,
    /// For each start of `wanted`, the longest shorter start that it ends with.
    borders: Vec<usize>,
    matched: usize,
}

impl<'a, T, F: Fn(usize, &T) -> bool> Search<'a, T, F> {
    /// `wanted` must not be empty.
    pub fn new(wanted: &'a [T], fits: F) -> Self {
        let mut search = Self { wanted, fits, borders: vec![0], matched: 0 };
        for item in &wanted[1..] {
            let border = search.push(item);
            search.borders.push(border);
        }
        search.matched = 0;
        search
    }

    /// The length of the longest start of the wanted sequence that ends with `item`.
    pub fn push(&mut self, item: &T) -> usize {
        loop {
            if self.matched < self.wanted.len() && (self.fits)(self.matched, item) {
                self.matched += 1;
                return self.matched;
            }
            if self.matched == 0 {
                return 0;
            }
            self.matched = self.borders[self.matched - 1];
        }
    }
}
