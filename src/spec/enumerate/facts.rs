//! What the conditions say about each group's rows.

use crate::spec::Spec;
use crate::spec::model::*;

#[derive(Clone, Default)]
pub(super) struct Facts {
    /// The number fields that differ from row to row, within a range that no row's values change.
    pub distinct: Vec<FieldId>,
    /// The fields whose sum over these rows matters.
    pub summed: Vec<FieldId>,
    /// The vertices that these rows must connect.
    pub spans: Option<Bounds>,
    /// The conditions that no further row can mend, once the first rows have a flaw at some index.
    pub lasting: Vec<ConditionId>,
}

impl Facts {
    /// For each group.
    pub fn of(spec: &Spec) -> Vec<Facts> {
        let mut all = vec![Facts::default(); spec.groups.len()];
        for (id, condition) in spec.conditions.iter().enumerate() {
            let group_of = |column: &ColumnRef| match column.path[..] {
                [group] if column.indices.is_empty() => {
                    (spec.groups[group].parent == condition.group).then_some(group)
                }
                _ => None,
            };
            condition.test.walk(&mut |expr| {
                if let Expr::Call(Function::Sum, of) = expr
                    && let [Expr::Column(column)] = &of[..]
                    && let Some(group) = group_of(column)
                {
                    all[group].summed.push(column.field);
                }
            });
            let columns: Option<Vec<&ColumnRef>> = match &condition.test {
                Expr::Call(Function::Distinct | Function::Sorted | Function::Increasing, of) => {
                    of.iter().map(Expr::column).collect()
                }
                Expr::Graph { ends, .. } => Some(ends.iter().collect()),
                _ => None,
            };
            let Some(columns) = columns else { continue };
            let groups = columns.iter().map(|column| group_of(column));
            if let Some(Some(group)) = groups.reduce(|a, b| a.filter(|_| a == b)) {
                all[group].note(spec, group, id);
            }
        }
        all
    }

    /// Takes in a predicate on this group's columns.
    fn note(&mut self, spec: &Spec, group: GroupId, id: ConditionId) {
        let test = &spec.conditions[id].test;
        let precedes = |bounds: &Bounds| {
            (bounds.fields().iter()).all(|&field| field < spec.first_field(group))
        };
        if let Some(column) = test.distinct_column()
            && spec.fields[column.field].bounds().is_some_and(precedes)
            && !self.distinct.contains(&column.field)
        {
            self.distinct.push(column.field);
        }
        match test {
            Expr::Graph {
                property: GraphProperty::Connected,
                vertices,
                ..
            } => {
                self.spans = precedes(vertices).then(|| Bounds::clone(vertices));
            }
            _ => self.lasting.push(id),
        }
    }
}
