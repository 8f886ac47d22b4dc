//! Tarjan's strongly connected components.

const UNSET: u32 = u32::MAX;

/// The components of a graph, numbered so that no edge leads to a later one.
pub(super) struct Components {
    /// The component of each node.
    pub(super) of: Vec<u32>,
    /// The nodes, by component.
    pub(super) nodes: Vec<u32>,
}

impl Components {
    pub(super) fn new<'a>(len: usize, targets: impl Fn(u32) -> &'a [u32]) -> Self {
        let (mut of, mut nodes) = (vec![UNSET; len], Vec::with_capacity(len));
        // For each node in `open`, the lowest place there that it is known to reach.
        let mut low = vec![UNSET; len];
        let (mut open, mut path) = (Vec::new(), Vec::new());
        for root in 0..len as u32 {
            let mut entering = (low[root as usize] == UNSET).then_some(root);
            loop {
                if let Some(node) = entering.take() {
                    low[node as usize] = open.len() as u32;
                    path.push((node as usize, open.len(), targets(node)));
                    open.push(node);
                }
                let Some(&mut (node, place, ref mut rest)) = path.last_mut() else {
                    break;
                };
                match **rest {
                    [target, ..] if low[target as usize] == UNSET => entering = Some(target),
                    [target, ..] => {
                        if of[target as usize] == UNSET {
                            low[node] = low[node].min(low[target as usize]);
                        }
                        *rest = &rest[1..];
                    }
                    [] => {
                        path.pop();
                        if low[node] as usize == place {
                            let component = nodes.len() as u32;
                            open[place..]
                                .iter()
                                .for_each(|&n| of[n as usize] = component);
                            nodes.extend(open.drain(place..));
                        }
                    }
                }
            }
        }
        Self { of, nodes }
    }

    pub(super) fn of_table<O>(table: &crate::table::Table<O>) -> Self {
        Self::new(table.len(), |state| table.row(state))
    }

    pub(super) fn together(&self, a: u32, b: u32) -> bool {
        self.of[a as usize] == self.of[b as usize]
    }

    /// The nodes of each component.
    pub(super) fn iter(&self) -> impl Iterator<Item = &[u32]> {
        self.nodes.chunk_by(|&a, &b| self.together(a, b))
    }
}
