#pragma once

namespace truemap::os {

#ifdef __MINGW32__

/// A pointer for each thread, which is given to `release` when the thread ends.
class ThreadSlot {
 public:
  explicit ThreadSlot(void (*release)(void*));
  ThreadSlot(const ThreadSlot&) = delete;
  ThreadSlot& operator=(const ThreadSlot&) = delete;
  ~ThreadSlot();

  void* get() const;
  void set(void* value) const;

 private:
  unsigned long index_;
};

#endif

/// The calling thread's own `T`, so give each use a type of its own. MinGW frees a `thread_local`
/// before it runs the destructor (GCC bug 80816).
template <class T>
T& per_thread() {
#ifdef __MINGW32__
  static const ThreadSlot slot([](void* value) { delete static_cast<T*>(value); });
  if (void* value = slot.get()) return *static_cast<T*>(value);
  T* value = new T();
  slot.set(value);
  return *value;
#else
  thread_local T value;
  return value;
#endif
}

}  // namespace truemap::os
