/* The program to double-click. It runs "briscola-club open" with the Python in its folder. */

#include <windows.h>
#include <shlwapi.h>
#include <stdio.h>

#define LONGEST 32768
#define EXPLAINED 3 /* the exit status of a failure that Briscola Club has shown by itself */

static void say(const wchar_t *english, const wchar_t *italian)
{
    BOOL in_italian = PRIMARYLANGID(GetUserDefaultUILanguage()) == LANG_ITALIAN;
    MessageBoxW(NULL, in_italian ? italian : english, L"Briscola Club", MB_ICONERROR);
}

/* A double click has no output, and Python then needs somewhere to write all the same. */
static DWORD WINAPI pass_output_on(void *pipe)
{
    char text[4096];
    DWORD length, written;
    while (ReadFile(pipe, text, sizeof text, &length, NULL))
        WriteFile(GetStdHandle(STD_OUTPUT_HANDLE), text, length, &written, NULL);
    return 0;
}

int WINAPI wWinMain(HINSTANCE instance, HINSTANCE previous, wchar_t *flags, int shown)
{
    static wchar_t folder[LONGEST], command[LONGEST];
    STARTUPINFOW start = {.cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES};
    PROCESS_INFORMATION python;
    HANDLE output, passing;
    DWORD status = 0;

    GetModuleFileNameW(NULL, folder, LONGEST);
    PathRemoveFileSpecW(folder);
    _snwprintf(command, LONGEST - 1, L"\"%ls\\python\\pythonw.exe\" -m briscola_club open %ls",
               folder, flags);

    /* Another Python on this computer must not get mixed up with ours. */
    SetEnvironmentVariableW(L"PYTHONHOME", NULL);
    SetEnvironmentVariableW(L"PYTHONPATH", NULL);
    SetEnvironmentVariableW(L"TCL_LIBRARY", NULL);
    SetEnvironmentVariableW(L"TK_LIBRARY", NULL);
    SetEnvironmentVariableW(L"PYTHONNOUSERSITE", L"1");
    SetEnvironmentVariableW(L"PYTHONSAFEPATH", L"1");
    SetEnvironmentVariableW(L"PYTHONUTF8", L"1");

    CreatePipe(&output, &start.hStdOutput, NULL, 0);
    SetHandleInformation(start.hStdOutput, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    start.hStdError = start.hStdOutput;
    if (!CreateProcessW(NULL, command, NULL, NULL, TRUE, 0, NULL, NULL, &start, &python)) {
        say(L"Briscola Club cannot run from inside the zip. Right-click the zip, choose "
            L"\"Extract All\", and open Briscola Club from the new folder.",
            L"Briscola Club non può partire da dentro lo zip. Fai clic destro sullo zip, scegli "
            L"«Estrai tutto» e apri Briscola Club dalla nuova cartella.");
        return 1;
    }
    CloseHandle(start.hStdOutput);
    passing = CreateThread(NULL, 0, pass_output_on, output, 0, NULL);
    WaitForSingleObject(python.hProcess, INFINITE);
    WaitForSingleObject(passing, 1000);
    GetExitCodeProcess(python.hProcess, &status);
    if (status != 0 && status != EXPLAINED)
        say(L"Briscola Club stopped unexpectedly. Open it again. If that does not help, extract "
            L"the zip again into a new folder: your data is kept elsewhere.",
            L"Briscola Club si è chiuso all'improvviso. Aprilo di nuovo. Se non basta, estrai "
            L"ancora lo zip in una nuova cartella: i tuoi dati sono conservati altrove.");
    return status;
}
