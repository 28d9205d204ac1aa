global using Post.Books;
