package org.thereabouts.app

import android.content.Context
import android.content.Intent
import android.os.Build
import android.os.Bundle
import android.view.View
import android.view.WindowManager
import android.widget.FrameLayout
import android.widget.TextView
import androidx.activity.ComponentActivity
import androidx.activity.enableEdgeToEdge
import androidx.core.view.ViewCompat
import androidx.core.view.WindowInsetsCompat
import androidx.core.view.WindowInsetsCompat.Type
import androidx.lifecycle.Lifecycle
import androidx.lifecycle.lifecycleScope
import androidx.lifecycle.repeatOnLifecycle
import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.launch
import org.thereabouts.android.text
import org.thereabouts.android.thereabouts
import org.thereabouts.app.device.Actions
import org.thereabouts.app.device.AppLock
import org.thereabouts.app.pages.PageView
import org.thereabouts.core.NoticeKind
import org.thereabouts.screens.pageForNotice

private const val PAGE = "page"

/** An alias of this activity that is not exported, so that no other app can choose the page. */
private const val FROM_NOTICE = "org.thereabouts.app.FromNotice"

/** The one activity. It shows the core's pages, and does for them what only an activity can. */
class MainActivity : ComponentActivity() {
    private var view: PageView? = null

    override fun onCreate(savedInstanceState: Bundle?) {
        super.onCreate(savedInstanceState)
        enableEdgeToEdge()
        blankInAppSwitcher()
        if (!PageView.isSupported(this)) return askForNewerWebView()

        val view = PageView(this, pages).also { view = it }
        val frame = FrameLayout(this).apply { addView(view.web) }
        setContentView(frame.insideSystemBars())
        val lock = AppLock(this, view.web).apply { guard() }
        pages.ownerPrompt.answerWith(lifecycle, lock::confirmOwner)

        val actions = Actions(this, view::show)
        whenever(Lifecycle.State.STARTED) {
            launch { pages.actions.collect(actions::perform) }
            // Also with logging off, so that pairing and asking work.
            launch { thereabouts.inbox.keepReading() }
        }
        // Resuming follows every permission dialog.
        whenever(Lifecycle.State.RESUMED) { thereabouts.logging.keepStarting() }

        val isReplay = savedInstanceState != null || intent.flags and Intent.FLAG_ACTIVITY_LAUNCHED_FROM_HISTORY != 0
        lifecycleScope.launch {
            view.show((if (isReplay) savedInstanceState?.getString(PAGE) else pageFor(intent)) ?: "/")
        }
    }

    override fun onNewIntent(intent: Intent) {
        super.onNewIntent(intent)
        lifecycleScope.launch { pageFor(intent)?.let { view?.show(it) } }
    }

    override fun onSaveInstanceState(outState: Bundle) {
        super.onSaveInstanceState(outState)
        outState.putString(PAGE, view?.path)
    }

    private fun askForNewerWebView() {
        setContentView(R.layout.old_webview)
        lifecycleScope.launch { findViewById<TextView>(R.id.message).text = thereabouts.text("android-old-webview") }
    }

    private suspend fun pageFor(intent: Intent): String? = when {
        intent.component?.className == FROM_NOTICE -> intent.getStringExtra(PAGE)
        intent.action == Intent.ACTION_VIEW -> intent.dataString?.let { pages.pageForLink(it) }
        intent.action == Intent.ACTION_SEND -> intent.sharedText?.let { pages.pageForLink(it) }
        else -> null
    }

    private fun whenever(state: Lifecycle.State, block: suspend CoroutineScope.() -> Unit) {
        lifecycleScope.launch { repeatOnLifecycle(state, block) }
    }

    /** Hides the pages in the app switcher. Before Android 13, the only way to do that also blocks screenshots. */
    private fun blankInAppSwitcher() = if (Build.VERSION.SDK_INT >= Build.VERSION_CODES.TIRAMISU) {
        setRecentsScreenshotEnabled(false)
    } else {
        window.addFlags(WindowManager.LayoutParams.FLAG_SECURE)
    }

    companion object {
        fun intentFor(context: Context, kind: NoticeKind?): Intent = Intent()
            .setClassName(context, FROM_NOTICE)
            .addFlags(Intent.FLAG_ACTIVITY_NEW_TASK)
            .putExtra(PAGE, kind?.let(::pageForNotice) ?: "/")
    }
}

/** Some apps share styled text, which is no String. */
private val Intent.sharedText get() = getCharSequenceExtra(Intent.EXTRA_TEXT)?.toString()

private fun View.insideSystemBars() = apply {
    ViewCompat.setOnApplyWindowInsetsListener(this) { _, insets ->
        with(insets.getInsets(Type.systemBars() or Type.displayCutout() or Type.ime())) {
            setPadding(left, top, right, bottom)
        }
        WindowInsetsCompat.CONSUMED
    }
}
