/* The `export` command, for Java Edition's two forms. */
#ifndef KEYBONE_COMMAND_EXPORT_JAVA_H
#define KEYBONE_COMMAND_EXPORT_JAVA_H

#include "keybone/command/command.h"
#include "keybone/convert/java_export.h"

/* The options' `path` is the class's file, or the folder for NeoForge's files. */
bool run_java_export(const Call *call, JavaForm form, const ExportOptions *options);

#endif
