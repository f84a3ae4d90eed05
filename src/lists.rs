//! Many short lists, end to end in one. A `Vec` for each would take longer to make than to use.

use std::ops::{Index, IndexMut, Range};

#[derive(Default)]
pub struct Lists<T> {
    items: Vec<T>,
    /// Where each list lies.
    places: Vec<Range<usize>>,
}

impl<T: Copy + Default> Lists<T> {
    /// `count` lists, from items that each come with their list's number. They keep their order.
    pub fn of(count: usize, numbered: &[(usize, T)]) -> Self {
        let (mut places, mut start) = (vec![0..0; count], 0);
        numbered.iter().for_each(|&(list, _)| places[list].end += 1);
        for place in &mut places {
            start += std::mem::replace(place, start..start).end;
        }
        let mut items = vec![T::default(); numbered.len()];
        for &(list, item) in numbered {
            items[places[list].end] = item;
            places[list].end += 1;
        }
        Self { items, places }
    }

    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        let start = self.items.len();
        self.items.extend(list);
        self.places.push(start..self.items.len());
    }

    pub fn retain(&mut self, list: usize, stays: impl Fn(T) -> bool) {
        let place = &mut self.places[list];
        for at in std::mem::replace(place, place.start..place.start) {
            self.items[place.end] = self.items[at];
            place.end += usize::from(stays(self.items[at]));
        }
    }

    pub fn count(&self) -> usize {
        self.places.len()
    }

    /// The items of them all.
    pub fn total(&self) -> usize {
        self.places.iter().map(Range::len).sum()
    }

    pub fn iter(&self) -> impl Iterator<Item = &[T]> {
        (0..self.count()).map(|list| &self[list])
    }
}

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    fn index(&self, list: usize) -> &[T] {
        &self.items[self.places[list].clone()]
    }
}

impl<T> IndexMut<usize> for Lists<T> {
    fn index_mut(&mut self, list: usize) -> &mut [T] {
        &mut self.items[self.places[list].clone()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn items_keep_their_order_and_a_list_may_be_empty() {
        let mut lists = Lists::of(3, &[(2, 'c'), (0, 'b'), (2, 'a')]);
        lists.push(['d', 'x', 'e']);
        lists.retain(3, |item| item != 'x');
        assert_eq!(Vec::from_iter(lists.iter().map(String::from_iter)), ["b", "", "ca", "de"]);
    }
}
