"""What Haskell, OCaml and F# share: making a text fit for their grammars."""
