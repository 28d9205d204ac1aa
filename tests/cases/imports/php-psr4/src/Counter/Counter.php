<?php
namespace Laundry\Counter;
// The till 🧺
use Psr\Log\LoggerInterface;
use Laundry\Machines\{Washer, Dryer as Tumbler};
use Laundry\Tags\Tagged;

// use Laundry\Machines\Mangle;
class Counter
{
    use Tagged;

    public function run(?LoggerInterface $log = null): array
    {
        $hint = 'use Laundry\Machines\Mangle;';
        $price = \Laundry\Money\Price::PENCE;
        return [new Washer(), new Tumbler(), $price, $hint];
    }
}
