part of '../main.dart';
