<?php
namespace App\Http;

// Loans 📚
use App\Models;
use function Library\Fines\{
    fine_for as fine,
};

class LoanController
{
    #[Rules\Overdue]
    public function show(models\LOAN $loan)
    {
        $index = new \Card_Index(shelf_mark());
        return view('loan', ['fine' => fine($loan), 'Book' => $index->Book]);
    }
}
