//! Words as a tree of their beginnings, so that a line of letters is tested against all at once.

pub struct Trie {
    /// The first is the root.
    nodes: Vec<Node>,
}

#[derive(Default)]
struct Node {
    /// A bit for each letter that follows, which turns most lines away without a search.
    sieve: u32,
    next: Vec<(char, u32)>,
    ends_word: bool,
}

impl Trie {
    pub fn new<'a>(words: impl Iterator<Item = &'a [char]>) -> Self {
        let mut nodes = vec![Node::default()];
        for word in words {
            let mut at = 0;
            for &letter in word {
                at = nodes[at].after(letter).unwrap_or_else(|| {
                    let new = nodes.len();
                    nodes[at].sieve |= bit(letter);
                    nodes[at].next.push((letter, new as u32));
                    nodes.push(Node::default());
                    new
                });
            }
            nodes[at].ends_word = true;
        }
        Self { nodes }
    }

    /// The length of the longest word that `line` begins with, or 0.
    pub fn longest_at_start(&self, line: &[char]) -> usize {
        let (mut node, mut longest) = (&self.nodes[0], 0);
        for (i, &letter) in line.iter().enumerate() {
            let Some(next) = node.after(letter) else { break };
            node = &self.nodes[next];
            if node.ends_word {
                longest = i + 1;
            }
        }
        longest
    }
}

impl Node {
    fn after(&self, letter: char) -> Option<usize> {
        if self.sieve & bit(letter) == 0 {
            return None;
        }
        self.next.iter().find(|(own, _)| *own == letter).map(|&(_, node)| node as usize)
    }
}

fn bit(letter: char) -> u32 {
    1 << (u32::from(letter) % u32::BITS)
}
