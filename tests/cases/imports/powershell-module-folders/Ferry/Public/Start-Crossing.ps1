function Start-Crossing {
    <# Close-Ramp comes later. #>
    $ramp, $deck = open-ramp
    "Leaving with $([Ticket]::new())"
}
