<?php
if (!function_exists('shelf_mark')) {
    function shelf_mark() {}
}
