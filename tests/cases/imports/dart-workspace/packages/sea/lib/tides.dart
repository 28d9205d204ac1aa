export 'src/moon.dart' show pull;
