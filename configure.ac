AC_PREREQ([2.69])
AC_INIT([keybone], [0.1.0])
AC_CONFIG_SRCDIR([src/cli/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB
AC_SEARCH_LIBS([pthread_create], [pthread])
AC_SEARCH_LIBS([cos], [m])

AC_DEFINE([RELEASE_DATE], ["2026-12-25"])

AC_ARG_ENABLE([standalone],
  [AS_HELP_STRING([--enable-standalone], [link one static program, with terminal descriptions built in])])
AC_ARG_WITH([cjson-source],
  [AS_HELP_STRING([--with-cjson-source=FOLDER], [compile cJSON from there, where it has no static library])])
AM_CONDITIONAL([STANDALONE], [test "$enable_standalone" = yes])
PKG_PROG_PKG_CONFIG
AS_IF([test "$enable_standalone" = yes], [
  AC_DEFINE([STANDALONE])
  static_note="; a standalone program needs it as a static library"
  PKG_CONFIG="$PKG_CONFIG --static"])

dnl IF_LINKS(LIBRARIES, THEN, ELSE): a library that is installed may still have no static form.
AC_DEFUN([IF_LINKS], [
  saved_libs=$LIBS links=yes
  LIBS="-static $1 $LIBS"
  AS_IF([test "$enable_standalone" = yes], [AC_LINK_IFELSE([AC_LANG_PROGRAM()], [], [links=no])])
  LIBS=$saved_libs
  AS_IF([test $links = yes], [$2], [$3])])

dnl OPTIONAL(PREFIX, MODULE, WARNING)
AC_DEFUN([OPTIONAL], [
  PKG_CHECK_MODULES([$1], [$2], [found=yes], [found=no])
  AS_IF([test $found = yes], [IF_LINKS([$[]$1_LIBS], [], [found=no])])
  AS_IF([test $found = yes], [AC_DEFINE([HAVE_$1])], [$1_LIBS=; AC_MSG_WARN([$3${static_note}])])])

PKG_CHECK_MODULES([CJSON], [libcjson])
AS_IF([test -n "$with_cjson_source"], [
  $CC -O2 -c "$with_cjson_source/cJSON.c" -o cjson.o || AC_MSG_ERROR([cannot compile cJSON.c])
  CJSON_LIBS=cjson.o])
IF_LINKS([$CJSON_LIBS], [], [AC_MSG_ERROR([cJSON has no static library here; run ./bootstrap standalone, or give --with-cjson-source])])
PKG_CHECK_MODULES([CGLM], [cglm])
PKG_CHECK_MODULES([CURSES], [ncursesw])
OPTIONAL([STB], [stb], [without stb (libstb-dev) there are no textures and no PNG output])
OPTIONAL([CGIF], [cgif], [without cgif (libcgif-dev) there is no GIF output])
OPTIONAL([ZIP], [libzip], [without libzip (libzip-dev) no archives are opened])
OPTIONAL([PNG], [libpng], [without libpng (libpng-dev) there is no kitty style])
OPTIONAL([SIXEL], [libsixel], [without libsixel (libsixel-dev) there is no sixel style])
PKG_CHECK_MODULES([CMOCKA], [cmocka], [have_cmocka=yes], [have_cmocka=no])
AM_CONDITIONAL([HAVE_CMOCKA], [test "$have_cmocka" = yes])

AC_ARG_ENABLE([werror],
  [AS_HELP_STRING([--enable-werror], [make compiler warnings errors])])
AC_ARG_ENABLE([sanitizers],
  [AS_HELP_STRING([--enable-sanitizers], [build with AddressSanitizer and UndefinedBehaviorSanitizer])])

WARNINGS="-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes"
WARNINGS="$WARNINGS -Wformat=2 -Wcast-qual -Wwrite-strings -Wvla -Wdouble-promotion -Wundef"
AS_IF([test "$enable_werror" = yes], [WARNINGS="$WARNINGS -Werror"])
AS_IF([test "$enable_sanitizers" = yes],
  [SANITIZERS="-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all -fno-omit-frame-pointer"])
AC_SUBST([WARNINGS])
AC_SUBST([SANITIZERS])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
