"""Wine 8 refuses the call by which psutil learns a process's program, so psutil is given another that answers."""

import psutil._psutil_windows
import win32api
import win32con
import win32process


def program_of(process_id):
    try:
        process = win32api.OpenProcess(win32con.PROCESS_QUERY_INFORMATION | win32con.PROCESS_VM_READ, False, process_id)
        return win32process.GetModuleFileNameEx(process, 0)
    except win32api.error:
        raise ProcessLookupError(process_id) from None


psutil._psutil_windows.proc_exe = program_of
