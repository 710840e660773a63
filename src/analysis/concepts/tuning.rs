//! The numbers by which chances become a glossary. They were chosen by leaving books out of the training set.

#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// A wording of this chance is shown as the definition. Higher gives fewer wrong definitions and more missed ones.
    pub show_from: f32,
    /// A concept of this worth is listed. Higher gives fewer entries to delete and more to add. It is a little
    /// below the point of fewest corrections, since deleting is the quicker.
    pub list_from: f32,
    /// The share of a concept's worth that is the chance that a teacher would miss it. The rest is the chance that she
    /// would keep it as it stands. Higher gives a shorter handout.
    pub missed_share: f32,
    /// How much of the doubt about its definition counts against listing a concept.
    pub definition_doubt: f32,
    /// How much of the chance that it repeats a listed concept does.
    pub duplicate_doubt: f32,
    /// Names of this chance of being one concept are joined. Higher gives more entries to merge, and lower loses terms
    /// inside the entries of others.
    pub join_from: f32,
    /// From this chance, an entry offers to be merged with the other.
    pub suggest_from: f32,
    /// How far a headword's chances move towards those of the headwords beside it. Higher takes or leaves a list more
    /// as a whole.
    pub sibling_pull: f32,
    /// A headword that a teacher is this likely to keep is taken whole. Lower gives fewer words inside it their own entries.
    pub headword_whole_from: f32,
    /// A name is listed for its plain meaning if that has the first of these scores, and a teacher has the second chance
    /// of keeping the name. Lower lists more of what only looks like a definition, as 目的：测定坯体的吸水率 does.
    pub plain_meaning_from: f32,
    pub plain_name_from: f32,
    /// The subject of a pronoun that defines is listed from this chance that a teacher would keep it.
    pub pronoun_subject_from: f32,
    /// A concept is linked to a broader one from this chance. Higher gives fewer false relations and more lone terms.
    pub link_from: f32,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            show_from: 0.45,
            list_from: 0.485,
            missed_share: 0.5,
            definition_doubt: 0.8,
            duplicate_doubt: 1.0,
            join_from: 0.5,
            suggest_from: 0.15,
            sibling_pull: 0.2,
            headword_whole_from: 0.6,
            plain_meaning_from: 0.65,
            plain_name_from: 0.2,
            pronoun_subject_from: 0.15,
            link_from: 0.7,
        }
    }
}
