{{-- \App\Models\Loan::count() --}}
@foreach (\App\Models\Book::all() as $book)
  <li>{{ shelf_mark($book) }}</li>
@endforeach
