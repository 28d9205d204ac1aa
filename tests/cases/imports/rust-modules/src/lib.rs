pub mod cart; // Größe 📦
mod store;
#[path = "odd/place.rs"]
mod moved;
mod outer {
    pub mod r#type;
    #[path = "other.rs"]
    pub mod renamed;
}
macro_rules! items { ($($item:item)*) => { $($item)* } }
items! { mod wrapped; }
#[cfg(test)]
mod checks;
