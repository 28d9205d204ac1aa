<?php
namespace App\Models;

class Loan
{
    public Book $book;
}
