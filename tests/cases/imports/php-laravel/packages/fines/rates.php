<?php
return 20;
