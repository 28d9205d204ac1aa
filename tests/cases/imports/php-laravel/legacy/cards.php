<?php
class Card_Index {}
