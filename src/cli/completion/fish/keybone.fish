# fish completion for keybone. The program supplies the words; with none, and beside the subcommands,
# fish offers files.
function __keybone_complete
    set -l offers (keybone complete -- (commandline -cp) 2>/dev/null)
    string join \n -- $offers
    if not set -q offers[1]; or test (count (commandline -opc)) -eq 1
        __fish_complete_path (commandline -ct)
    end
end
complete -c keybone -f -a '(__keybone_complete)'
