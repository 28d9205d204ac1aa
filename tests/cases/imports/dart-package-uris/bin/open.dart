import 'dart:io'; // 🔥 窯
import 'package:path/path.dart' as p;
import 'package:bakery/bakery.dart';

// import 'package:bakery/src/till.dart';
const hint = "import 'package:bakery/src/till.dart';";

void main() => stdout.writeln(p.join(Oven().bake(), hint));
