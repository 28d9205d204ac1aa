<?php
namespace App\Http\Rules;

#[\Attribute]
class Overdue {}
