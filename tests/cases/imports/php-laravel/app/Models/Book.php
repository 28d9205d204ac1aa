<?php
namespace App\Models;

class Book {}
