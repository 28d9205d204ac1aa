// ⛴️🌊 The timetable.
import 'package:flutter/widgets.dart';
import 'package:tides/tides.dart' deferred as tides;
import 'clock/stub.dart'
    if (dart.library.io) 'clock/native.dart';

/* /* nested */ import 'clock/unused.dart'; */
part 'main.g.dart';
part 'screens/deck.dart';

const hint = '${"import 'clock/unused.dart';"}';
