//! Single keys from the terminal, wherever standard input comes from.
//!
//! `console` decodes keys, but only by waiting for one without limit, and it leaves the terminal
//! to echo and to collect lines in between. So this module sets the terminal's mode for as long as
//! a [`Keyboard`] lives, and asks `console` only for a key that has arrived.

pub use platform::{Keyboard, restore_terminal};

#[cfg(unix)]
mod platform {
    use std::fs::File;
    use std::io::{self, IsTerminal};
    use std::os::fd::{AsFd, OwnedFd};
    use std::sync::{Mutex, MutexGuard, PoisonError};

    use console::{Key, Term};
    use rustix::io::ioctl_fionread;
    use rustix::termios::{self, LocalModes, OptionalActions, SpecialCodeIndex, Termios};

    /// The terminal and the mode to put it back in. Any thread may end the process, so it is global.
    static TO_RESTORE: Mutex<Option<(OwnedFd, Termios)>> = Mutex::new(None);

    fn to_restore() -> MutexGuard<'static, Option<(OwnedFd, Termios)>> {
        TO_RESTORE.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Undoes what a [`Keyboard`] did, if there is one.
    pub fn restore_terminal() {
        if let Some((terminal, mode)) = to_restore().take() {
            let _it_may_have_hung_up = termios::tcsetattr(terminal, OptionalActions::Now, &mode);
        }
    }

    pub struct Keyboard {
        terminal: OwnedFd,
    }

    impl Keyboard {
        /// `None` if there is no terminal, or what is typed on it is meant for something else.
        pub fn open() -> Option<Keyboard> {
            // This is the choice that `console` makes.
            let terminal = match io::stdin().is_terminal() {
                true => io::stdin().as_fd().try_clone_to_owned().ok()?,
                false => File::open("/dev/tty").ok()?.into(),
            };
            let is_in_background = termios::tcgetpgrp(&terminal)
                .is_ok_and(|foreground| foreground != rustix::process::getpgrp());
            // Whole lines that are waiting are pasted boards, or the shell's next commands.
            if is_in_background || ioctl_fionread(&terminal).ok()? > 0 {
                return None;
            }
            let usual = termios::tcgetattr(&terminal).ok()?;
            let mut mode = usual.clone();
            mode.local_modes -= LocalModes::ICANON | LocalModes::ECHO;
            mode.special_codes[SpecialCodeIndex::VMIN] = 1;
            mode.special_codes[SpecialCodeIndex::VTIME] = 0;
            // Ctrl-Z and Ctrl-\ would hand the terminal back in this mode.
            mode.special_codes[SpecialCodeIndex::VSUSP] = libc::_POSIX_VDISABLE;
            mode.special_codes[SpecialCodeIndex::VQUIT] = libc::_POSIX_VDISABLE;
            *to_restore() = Some((terminal.try_clone().ok()?, usual));
            let keyboard = Keyboard { terminal };
            termios::tcsetattr(&keyboard.terminal, OptionalActions::Now, &mode).ok()?;
            Some(keyboard)
        }

        /// The next key, if one has been pressed.
        pub fn pressed(&self) -> io::Result<Option<Key>> {
            if ioctl_fionread(&self.terminal)? == 0 {
                return Ok(None);
            }
            match Term::stdout().read_key() {
                // It has raised the signal for a Ctrl-C that came while it was reading.
                Err(error) if error.kind() == io::ErrorKind::Interrupted => Ok(None),
                key => key.map(Some),
            }
        }
    }

    impl Drop for Keyboard {
        fn drop(&mut self) {
            restore_terminal();
        }
    }
}

/// Elsewhere there is no way to ask whether a key has arrived, and so no keyboard.
#[cfg(not(unix))]
mod platform {
    pub fn restore_terminal() {}

    pub enum Keyboard {}

    impl Keyboard {
        pub fn open() -> Option<Keyboard> {
            None
        }

        pub fn pressed(&self) -> std::io::Result<Option<console::Key>> {
            match *self {}
        }
    }
}
