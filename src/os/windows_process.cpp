// The machine's limits, threads and Ctrl-C on Windows.

#ifdef _WIN32

#include <algorithm>
#include <bit>
#include <csignal>
#include <new>

#include "os/os.hpp"
#include "os/per_thread.hpp"
#include "os/windows.hpp"

namespace truemap::os {
namespace {

SRWLOCK wake_lock = SRWLOCK_INIT;
CONDITION_VARIABLE woken = CONDITION_VARIABLE_INIT;

std::atomic<int> caught_signal;
/// The thread whose `Signals` lives.
std::atomic<DWORD> watching_thread;

/// Windows calls this on a thread of its own.
BOOL WINAPI note(DWORD event) {
  const bool is_key = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
  caught_signal = is_key ? SIGINT : SIGTERM;
  if (const HANDLE thread = OpenThread(THREAD_TERMINATE, FALSE, watching_thread)) {
    CancelSynchronousIo(thread);
    CloseHandle(thread);
  }
  // When its window is closed, the process ends as soon as this returns.
  while (!is_key && watching_thread != 0) Sleep(10);
  return TRUE;
}

}  // namespace

std::size_t allowed_processors() {
  DWORD_PTR own = 0;
  DWORD_PTR all = 0;
  if (GetProcessAffinityMask(GetCurrentProcess(), &own, &all) && own != all) {
    return static_cast<std::size_t>(std::popcount(own));
  }
  return std::max<std::size_t>(1, GetActiveProcessorCount(ALL_PROCESSOR_GROUPS));
}

double allowed_memory() {
  MEMORYSTATUSEX machine{};
  machine.dwLength = sizeof machine;
  GlobalMemoryStatusEx(&machine);
  ULONGLONG limit = machine.ullTotalPhys;
  // A job is Windows's cgroup.
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION job{};
  QueryInformationJobObject(nullptr, JobObjectExtendedLimitInformation, &job, sizeof job, nullptr);
  const DWORD limited = job.BasicLimitInformation.LimitFlags;
  if ((limited & JOB_OBJECT_LIMIT_PROCESS_MEMORY) != 0) {
    limit = std::min<ULONGLONG>(limit, job.ProcessMemoryLimit);
  }
  if ((limited & JOB_OBJECT_LIMIT_JOB_MEMORY) != 0) {
    limit = std::min<ULONGLONG>(limit, job.JobMemoryLimit);
  }
  return static_cast<double>(limit);
}

// They need a privilege that users do not have.
void use_huge_pages(void*, std::size_t) {}

void wait_while_equal(const std::atomic<std::uint32_t>& value, std::uint32_t old) {
  AcquireSRWLockExclusive(&wake_lock);
  while (value == old) SleepConditionVariableSRW(&woken, &wake_lock, INFINITE, 0);
  ReleaseSRWLockExclusive(&wake_lock);
}

void wake_all(std::atomic<std::uint32_t>&) {
  // Whoever has seen the old value is asleep once the lock is free.
  AcquireSRWLockExclusive(&wake_lock);
  ReleaseSRWLockExclusive(&wake_lock);
  WakeAllConditionVariable(&woken);
}

#ifdef __MINGW32__

ThreadSlot::ThreadSlot(void (*release)(void*)) : index_(FlsAlloc(release)) {
  if (index_ == FLS_OUT_OF_INDEXES) throw std::bad_alloc();
}

ThreadSlot::~ThreadSlot() { FlsFree(index_); }

void* ThreadSlot::get() const { return FlsGetValue(index_); }

void ThreadSlot::set(void* value) const {
  if (!FlsSetValue(index_, value)) throw std::bad_alloc();
}

#endif

struct Signals::State {
  DWORD earlier_thread = watching_thread.exchange(GetCurrentThreadId());
};

Signals::Signals() : state_(std::make_unique<State>()) {
  caught_signal = 0;
  SetConsoleCtrlHandler(note, TRUE);
}

Signals::~Signals() {
  watching_thread = state_->earlier_thread;
  SetConsoleCtrlHandler(note, FALSE);
}

int Signals::caught() { return caught_signal; }

}  // namespace truemap::os

#endif
