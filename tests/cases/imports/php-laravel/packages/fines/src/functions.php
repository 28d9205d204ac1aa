<?php
namespace Library\Fines;

function fine_for($loan)
{
    return require dirname(__DIR__) . '/rates.php';
}
