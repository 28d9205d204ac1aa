namespace Orchard

module List =
    let second items = List.item 1 items
