package org.thereabouts.app.pages

import android.annotation.SuppressLint
import android.content.Context
import android.graphics.Color
import android.net.Uri
import android.view.View
import android.view.ViewGroup
import android.webkit.RenderProcessGoneDetail
import android.webkit.WebResourceRequest
import android.webkit.WebResourceResponse
import android.webkit.WebSettings
import android.webkit.WebView
import android.webkit.WebViewClient
import androidx.activity.ComponentActivity
import androidx.activity.addCallback
import androidx.core.net.toUri
import androidx.lifecycle.DefaultLifecycleObserver
import androidx.lifecycle.LifecycleOwner
import androidx.lifecycle.lifecycleScope
import androidx.webkit.WebViewCompat
import androidx.webkit.WebViewFeature
import kotlinx.coroutines.launch
import kotlinx.coroutines.runBlocking
import org.thereabouts.screens.PageRequest
import org.thereabouts.screens.PageResponse

/** A name that can never resolve. */
private const val ORIGIN = "https://thereabouts.invalid"

/** The pages' styles need this version of Chromium. */
private const val OLDEST_WEB_VIEW = 112

/** A script that offers Back to the page. It returns false if the page used it to close a sheet or a map. */
private const val OFFER_BACK = "dispatchEvent(new Event('back', { cancelable: true }))"

/** A WebView that can load the core's [pages] and nothing else. */
internal class PageView(private val activity: ComponentActivity, private val pages: Pages) : DefaultLifecycleObserver {
    val web = WebView(activity)

    /** The page on show. */
    var path: String? = null
        private set

    init {
        lockDown()
        web.webViewClient = Client()
        listenForForms()
        activity.lifecycle.addObserver(this)
        activity.onBackPressedDispatcher.addCallback(activity) { goBack() }
    }

    fun show(path: String) {
        this.path = path
        web.loadUrl(ORIGIN + path)
    }

    override fun onStart(owner: LifecycleOwner) = web.onResume()

    override fun onStop(owner: LifecycleOwner) = web.onPause()

    override fun onDestroy(owner: LifecycleOwner) {
        (web.parent as? ViewGroup)?.removeView(web)
        web.destroy()
    }

    private fun goBack() = web.evaluateJavascript(OFFER_BACK) { isUnused ->
        when {
            isUnused == "false" -> Unit
            web.canGoBack() -> web.goBack()
            else -> activity.moveTaskToBack(true)
        }
    }

    @SuppressLint("SetJavaScriptEnabled") // The one script is the core's.
    private fun lockDown() {
        web.setBackgroundColor(Color.TRANSPARENT)
        web.importantForAutofill = View.IMPORTANT_FOR_AUTOFILL_NO_EXCLUDE_DESCENDANTS
        with(web.settings) {
            javaScriptEnabled = true
            blockNetworkLoads = true
            allowFileAccess = false
            allowContentAccess = false
            setGeolocationEnabled(false)
        }
    }

    /** An intercepted request comes without its body, so the page's script sends forms this way, as "PATH\nFORM". */
    @SuppressLint("RequiresFeature") // The activity has asked isSupported().
    private fun listenForForms() {
        WebViewCompat.addWebMessageListener(web, "thereabouts", setOf(ORIGIN)) { _, message, _, isMainFrame, reply ->
            val parts = message.data.orEmpty().split('\n', limit = 2)
            if (isMainFrame && parts.size == 2) {
                activity.lifecycleScope.launch {
                    reply.postMessage(pages.serve(PageRequest(parts[0], parts[1])).body.decodeToString())
                }
            }
        }
    }

    private inner class Client : WebViewClient() {
        override fun shouldOverrideUrlLoading(view: WebView, request: WebResourceRequest) = request.url.page == null

        /** Called on a thread of the WebView's, which may block. Null would send the request to the network. */
        override fun shouldInterceptRequest(view: WebView, request: WebResourceRequest): WebResourceResponse {
            val page = request.url.page?.takeIf { request.method == "GET" }
                ?: return WebResourceResponse("text/plain", "utf-8", 403, "Forbidden", emptyMap(), "".byteInputStream())
            return runBlocking { pages.serve(PageRequest(page)) }.forWebView()
        }

        override fun doUpdateVisitedHistory(view: WebView, url: String?, isReload: Boolean) {
            path = url?.toUri()?.page ?: path
        }

        /** Unhandled, this would end the process, and logging with it. */
        override fun onRenderProcessGone(view: WebView, detail: RenderProcessGoneDetail): Boolean {
            activity.recreate()
            return true
        }
    }

    companion object {
        /**
         * Whether the WebView is recent enough. Its package version is no guide, since some makers use their own
         * numbers.
         */
        fun isSupported(context: Context): Boolean {
            if (WebViewCompat.getCurrentWebViewPackage(context) == null) return false
            val version = Regex("Chrome/(\\d+)").find(WebSettings.getDefaultUserAgent(context))?.groupValues?.last()
            return (version?.toIntOrNull() ?: 0) >= OLDEST_WEB_VIEW &&
                WebViewFeature.isFeatureSupported(WebViewFeature.WEB_MESSAGE_LISTENER)
        }
    }
}

/** The path and query, if this is one of the core's pages. */
private val Uri.page: String?
    get() = listOfNotNull(encodedPath, encodedQuery).joinToString("?").takeIf { "$scheme://$authority" == ORIGIN }

private fun PageResponse.forWebView(): WebResourceResponse {
    // The WebView writes that header itself, from the media type.
    val others = headers.associate { it.name to it.value } - "Content-Type"
    val reason = if (status < 400u) "OK" else "Error"
    return WebResourceResponse(mediaType, "utf-8", status.toInt(), reason, others, body.inputStream())
}
