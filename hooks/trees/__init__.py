"""The disk, the index and a commit, each as a tree.

| Tree | Module | Listing | Content |
| --- | --- | --- | --- |
| `FolderTree` | `disk` | the disk | the disk |
| `WorkingTree` | `disk` | the disk, less what git ignores | the disk |
| `StashedTree` | `staged` | the index | the disk |
| `StagedTree` | `staged` | the index | the index |
| `IndexTree`, `CommitTree` | `listed` | git | git |
"""
