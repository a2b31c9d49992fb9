//! Jenga as the statement tells it: the torque of every cube, about both edges of every level.

pub const TAKING: &str = "az eltávolítás miatt";
pub const PUTTING: &str = "az elhelyezés miatt";

/// The level and the position to take from, and the position to put at.
pub type Move = (usize, usize, usize);

/// The positions of the blocks on each level, from the bottom. A cube at position `p` spans `p - 0.5` to `p + 0.5`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tower(pub Vec<Vec<usize>>);

/// Sums of halves, which floats hold exactly.
#[derive(Debug, PartialEq)]
pub struct Torques {
    pub unsupported: f64,
    pub supported: f64,
}

impl Tower {
    pub fn new(height: usize) -> Self {
        Self(vec![vec![1, 2, 3]; height])
    }

    pub fn legal_moves(&self) -> Vec<Move> {
        let blocks = (1..).zip(&self.0).flat_map(|(level, blocks)| blocks.iter().map(move |&from| (level, from)));
        blocks.flat_map(|(level, from)| [1, 2, 3].map(|to| (level, from, to))).collect()
    }

    /// The cause, if the tower falls.
    pub fn play(&mut self, (level, from, to): Move) -> Option<&'static str> {
        self.take(level, from);
        if self.falls() {
            return Some(TAKING);
        }
        self.put(to);
        self.falls().then_some(PUTTING)
    }

    pub fn take(&mut self, level: usize, position: usize) {
        self.0[level - 1].retain(|&block| block != position);
        self.0.pop_if(|top| top.is_empty());
    }

    fn put(&mut self, position: usize) {
        let top = self.0.last_mut().unwrap();
        if top.contains(&position) {
            self.0.push(vec![position]);
        } else {
            top.push(position);
            top.sort_unstable();
        }
    }

    pub fn falls(&self) -> bool {
        (1..self.0.len()).any(|level| {
            self.0[level - 1].is_empty() || self.torques(level).iter().any(|edge| edge.unsupported > edge.supported)
        })
    }

    /// About the left and the right edge of what remains of a level.
    pub fn torques(&self, level: usize) -> [Torques; 2] {
        let blocks = &self.0[level - 1];
        let (left, right) = (blocks[0] as f64 - 0.5, blocks[blocks.len() - 1] as f64 + 0.5);
        [(left, -1.0), (right, 1.0)].map(|(edge, outward)| {
            let mut torques = Torques { unsupported: 0.0, supported: 0.0 };
            for (upper, blocks) in (1..).zip(&self.0).skip(level) {
                for &position in blocks {
                    for along in 1..=3 {
                        let place = if upper % 2 == level % 2 { position } else { along };
                        let overhang = (place as f64 - edge) * outward;
                        torques.unsupported += f64::max(overhang, 0.0);
                        torques.supported += f64::max(-overhang, 0.0);
                    }
                }
            }
            torques
        })
    }
}
