AC_PREREQ([2.69])
AC_INIT([keybone], [0.1.0])
AC_CONFIG_SRCDIR([src/cli/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB
AC_SEARCH_LIBS([cos], [m])

PKG_CHECK_MODULES([CJSON], [libcjson])
PKG_CHECK_MODULES([CGLM], [cglm])
PKG_CHECK_MODULES([CURSES], [ncursesw])
PKG_CHECK_MODULES([STB], [stb], [AC_DEFINE([HAVE_STB])],
  [AC_MSG_WARN([without stb (libstb-dev) there are no textures and no PNG output])])
PKG_CHECK_MODULES([CGIF], [cgif], [AC_DEFINE([HAVE_CGIF])],
  [AC_MSG_WARN([without cgif (libcgif-dev) there is no GIF output])])
PKG_CHECK_MODULES([ZIP], [libzip], [AC_DEFINE([HAVE_ZIP])],
  [AC_MSG_WARN([without libzip (libzip-dev) no archives are opened])])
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
